fun depth(levels: Int): Int = if (levels == 0) 0 else 1 + depth(levels - 1)
