static class Depth
{
    public static int Of(int levels) => levels == 0 ? 0 : 1 + Of(levels - 1);
}
