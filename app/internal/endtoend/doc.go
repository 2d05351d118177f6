// Package endtoend holds only tests and benchmarks: those that start the whole program as a process,
// in a real window or from the README's own commands.
package endtoend
