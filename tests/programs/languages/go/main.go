// Does what the first line of its input says.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"

	"example.org/homework/depth"
)

func main() {
	lines := bufio.NewScanner(os.Stdin)
	line := func() string {
		lines.Scan()
		return lines.Text()
	}
	number := func() int {
		value, _ := strconv.Atoi(line())
		return value
	}
	switch line() {
	case "add":
		fmt.Println(number() + number())
	case "echo":
		fmt.Println(line())
	case "recurse":
		fmt.Println(depth.Of(number()))
	case "read":
		text, err := os.ReadFile(line())
		if err != nil {
			panic(err)
		}
		fmt.Println(string(text))
	case "hog":
		fmt.Println(len(bytes.Repeat([]byte{1}, 400<<20)))
	}
}
