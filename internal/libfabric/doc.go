// Package libfabric calls the site's libfabric, with no cgo. It knows that library's rules, and nothing of MPI.
//
// Importing it links a program dynamically. It is empty but on Linux, for amd64 and arm64.
package libfabric
