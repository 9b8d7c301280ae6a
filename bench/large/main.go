// Command large writes a train set of the size and shape of the largest that
// people play with, for benchmarks and races:
//
//	go run ./bench/large large.grf
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: large FILE.grf")
	}
	if err := os.WriteFile(os.Args[1], generate(fullSize), 0o666); err != nil {
		log.Fatal(err)
	}
}
