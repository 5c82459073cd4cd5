// Package browsertest tests the handler's page for people in Chromium.
package browsertest
