// Package readertest checks what real feed readers show of our feeds, beside
// what they show of the same posts written by gorilla/feeds. To see the score:
//
//	go test -v ./examples/readertest
package readertest
