package main

import (
	"encoding/json"
	"log"
	"syscall/js"
)

func main() {
	var err error
	switch task := js.Global().Get("location").Get("search").String(); task {
	case "?picture":
		err = publish(picture())
	case "?replay":
		err = publish(replay())
	case "?faults":
		err = publish(faults())
	case "?input":
		err = echoInput()
	default:
		log.Fatalf("there is no task %q", task)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// publish sets the global "outcome".
func publish[T any](outcome T, err error) error {
	if err != nil {
		return err
	}
	text, err := json.Marshal(outcome)
	if err == nil {
		js.Global().Set("outcome", js.Global().Get("JSON").Call("parse", string(text)))
	}
	return err
}
