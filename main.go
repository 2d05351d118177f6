// Throng is a visualizer and testbed for crowded networked worlds. Run it with --help, or see the README.
package main

import "github.com/throngsim/throng/app"

func main() { app.Main() }
