//go:build linux && (amd64 || arm64)

// Command fakepi runs an unmodified program against a model of the reference table, by
// answering its spidev and GPIO system calls. README.md describes the script that it reads.
//
// Its chips share no code with hw/sim, so that each model checks the other.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strings"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("fakepi: ")
	argv := os.Args[1:]
	if nodes, ok := os.LookupEnv(secondStageEnv); ok {
		log.Fatal(runSecondStage(argv, nodes))
	}
	if len(argv) == 0 {
		log.Fatal("usage: fakepi PROGRAM [ARG...] < SCRIPT")
	}
	s := newScript(argv)
	err := runScript(s, bufio.NewScanner(os.Stdin))
	s.stop()
	if err != nil {
		log.Fatal(err)
	}
}

func runScript(s *script, lines *bufio.Scanner) error {
	for n := 1; lines.Scan(); n++ {
		text, _, _ := strings.Cut(lines.Text(), "#")
		if words := strings.Fields(text); len(words) > 0 {
			if err := s.run(words); err != nil {
				return fmt.Errorf("line %d: %w", n, err)
			}
		}
	}
	return lines.Err()
}
