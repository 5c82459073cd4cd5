// Package dbtest holds the tests of package feed that need real databases.
// They are in this module to keep the drivers out of the library's go.mod.
package dbtest
