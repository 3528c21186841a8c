// Does what the first line of its input says.
fun main() {
    fun line(): String = readLine()!!
    when (line()) {
        "add" -> println(line().toInt() + line().toInt())
        "echo" -> println(line())
        "recurse" -> println(depth(line().toInt()))
        "read" -> println(java.io.File(line()).readText())
        "hog" -> println(List(400) { ByteArray(1 shl 20) }.size)
    }
}
