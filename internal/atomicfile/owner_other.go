//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// copyOwner does nothing where package os cannot change a file's owner.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
