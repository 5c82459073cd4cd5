// Package sanitizetest has the tests of package sanitize that need a database
// driver or another sanitizer.
package sanitizetest
