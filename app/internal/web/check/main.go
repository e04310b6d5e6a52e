//go:build !js

package main

import (
	"log"
	"os"
)

func main() {
	file, err := picture()
	if err == nil {
		_, err = os.Stdout.Write(file)
	}
	if err != nil {
		log.Fatal(err)
	}
}
