//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing where package os cannot change a file's owner.
func copyOwner(*os.File, string, fs.FileInfo) error { return nil }
