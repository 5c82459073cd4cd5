// Package browsertest tests the handler's preview page in Chromium.
package browsertest
