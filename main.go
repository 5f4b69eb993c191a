// Hearth is a personal AI agent that lives on the user's computer.
package main

import "hearth/app"

func main() { app.Main() }
