// Does what the first line of its input says.
using System;
using System.IO;
using System.Linq;
using System.Numerics;

static class Program
{
    static void Main()
    {
        switch (Console.ReadLine())
        {
            case "add":
                Console.WriteLine(BigInteger.Parse(Console.ReadLine()) + int.Parse(Console.ReadLine()));
                break;
            case "echo":
                Console.WriteLine(Console.ReadLine());
                break;
            case "recurse":
                Console.WriteLine(Depth.Of(int.Parse(Console.ReadLine())));
                break;
            case "read":
                Console.WriteLine(File.ReadAllText(Console.ReadLine()));
                break;
            case "hog":
                Console.WriteLine(Enumerable.Range(0, 200).Select(n => new string('x', 1 << 20)).ToList().Count);
                break;
        }
    }
}
