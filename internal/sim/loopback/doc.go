// Package loopback has only tests. They run the manual's server loop over UDP, and compare what its
// client sees with what the testbed measures.
package loopback
