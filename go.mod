module github.com/feed/feed

go 1.26.0
