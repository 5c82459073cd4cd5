package feed_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sourceFiles parses the module's source, without its tests.
func sourceFiles(t *testing.T) (files []*ast.File) {
	require.NoError(t, filepath.WalkDir(".", func(path string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && (path == "examples" || path == ".git" || d.Name() == "testdata"):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	}))
	return files
}

// nameOf returns the last identifier of a name such as x or a.b.
func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// codesIn returns every string literal in the files, and whether it is used
// as a parameter, variable or field that is named code, or follows a severity.
func codesIn(files []*ast.File) map[string]bool {
	type parameter struct {
		function string
		index    int
	}
	takesCode, isCode := map[parameter]bool{}, map[string]bool{}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if f, ok := n.(*ast.FuncDecl); ok {
				index := 0
				for _, field := range f.Type.Params.List {
					for _, name := range field.Names {
						takesCode[parameter{file.Name.Name + "." + f.Name.Name, index}] = name.Name == "code"
						index++
					}
				}
			}
		}
	}
	see := func(e ast.Expr, asCode bool) {
		if lit, ok := e.(*ast.BasicLit); ok && lit.Kind == token.STRING && len(lit.Value) > len(`""`) {
			s := lit.Value[1 : len(lit.Value)-1]
			isCode[s] = isCode[s] || asCode
		}
	}
	afterSeverity := func(list []ast.Expr) {
		for i := 1; i < len(list); i++ {
			name := nameOf(list[i-1])
			see(list[i], name == "Info" || name == "Warning" || name == "Error")
		}
	}
	for _, file := range files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.BasicLit:
				see(n, false)
			case *ast.KeyValueExpr:
				see(n.Value, strings.EqualFold(nameOf(n.Key), "code"))
			case *ast.AssignStmt:
				for i, value := range n.Rhs {
					see(value, strings.EqualFold(nameOf(n.Lhs[i]), "code"))
				}
			case *ast.CompositeLit:
				afterSeverity(n.Elts)
			case *ast.CallExpr:
				afterSeverity(n.Args)
				name := nameOf(n.Fun)
				for i, arg := range n.Args {
					see(arg, takesCode[parameter{file.Name.Name + "." + name, i}] || takesCode[parameter{"bind." + name, i}])
				}
			}
		}
	}
	return isCode
}

func TestDocsListEveryCode(t *testing.T) {
	page, err := os.ReadFile("docs/problems.md")
	require.NoError(t, err)
	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\|").FindAllSubmatch(page, -1) {
		listed[string(row[1])] = true
	}
	literals := codesIn(sourceFiles(t))
	require.True(t, literals["no-title"] && literals["bad-value"] && literals["cut-off"], "the search finds codes")
	for s, isCode := range literals {
		assert.True(t, listed[s] || !isCode, "docs/problems.md lacks the code %q", s)
	}
	for code := range listed {
		_, isUsed := literals[code]
		assert.True(t, isUsed, "docs/problems.md lists %q, which the source does not have", code)
	}
}
