package feed_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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

// tableOfCodes returns the values of the constants in package codes, by name.
func tableOfCodes(t *testing.T) map[string]string {
	file, err := parser.ParseFile(token.NewFileSet(), "internal/codes/codes.go", nil, 0)
	require.NoError(t, err)
	table := map[string]string{}
	for n := range ast.Preorder(file) {
		if spec, ok := n.(*ast.ValueSpec); ok {
			table[spec.Names[0].Name] = strings.Trim(spec.Values[0].(*ast.BasicLit).Value, `"`)
		}
	}
	require.NotEmpty(t, table)
	return table
}

func TestDocsHaveOneRowForEachCode(t *testing.T) {
	page, err := os.ReadFile("docs/problems.md")
	require.NoError(t, err)
	var rows []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\|").FindAllSubmatch(page, -1) {
		rows = append(rows, string(row[1]))
	}
	assert.ElementsMatch(t, slices.Collect(maps.Values(tableOfCodes(t))), rows)
}

func TestSourceTakesItsCodesFromTheTable(t *testing.T) {
	files := sourceFiles(t)
	for literal, isCode := range codesIn(files) {
		assert.False(t, isCode, "the code %q is a literal; add it to package codes", literal)
	}
	unused := tableOfCodes(t)
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if s, ok := n.(*ast.SelectorExpr); ok && nameOf(s.X) == "codes" {
				delete(unused, s.Sel.Name)
			}
		}
	}
	assert.Empty(t, unused, "these codes are never reported")
}
