package main

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestInputAsWindowsSavesItGivesTheSameOutput(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Mes spécs (copie) [2]")
	files := readTree(t, filepath.Join(checkout, "specs"))
	for i := range files {
		files[i].Name = "specs/" + files[i].Name
	}
	files = append(files, txtar.File{Name: "armgen.yaml", Data: []byte(readManual(t, "../armgen.yaml"))})
	for i, file := range files {
		files[i].Data = slices.Concat([]byte("\ufeff"), bytes.ReplaceAll(file.Data, []byte("\n"), []byte("\r\n")))
	}
	writeTree(t, dir, files...)

	clean := t.TempDir()
	mustRun(t, "generate", "--config", filepath.Join(checkout, "armgen.yaml"), "--out", clean)
	mustRun(t, "generate", "--config", filepath.Join(dir, "armgen.yaml"), "--out", clean, "--check")
}
