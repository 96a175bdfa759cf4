// Reads a server's public log with golang.org/x/mod/sumdb alone, and exits 1 at the first thing that it rejects.
//
// Usage: client PREFIX VERIFIER, with claims on standard input. It prints the tree's size.
package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// Proofs that the server gave, for the latest checkpoint.
type claims struct {
	Inclusions []struct {
		Index int64
		Entry []byte
		Proof tlog.RecordProof
	}
	Consistencies []struct {
		Checkpoint string
		Proof      tlog.TreeProof
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func get(path string) []byte {
	response := must(http.Get(os.Args[1] + path))
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		log.Fatal(path, ": ", response.Status)
	}
	return must(io.ReadAll(response.Body))
}

// C2SP's paths are Go's without the height, and with "entries" for "data".
func getTile(tile tlog.Tile) []byte {
	return get(strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path()))
}

type server struct{}

func (server) Height() int                     { return 8 }
func (server) SaveTiles([]tlog.Tile, [][]byte) {}
func (server) ReadTiles(tiles []tlog.Tile) (data [][]byte, err error) {
	for _, tile := range tiles {
		data = append(data, getTile(tile))
	}
	return data, nil
}

func open(checkpoint []byte) tlog.Tree {
	verifier := must(note.NewVerifier(os.Args[2]))
	lines := strings.Split(must(note.Open(checkpoint, note.VerifierList(verifier))).Text, "\n")
	if lines[0] != verifier.Name() {
		log.Fatal("the origin is not the key's name")
	}
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

// Builds the tree again from the entries, and compares every tile with the server's.
func checkEntries(tree tlog.Tree) {
	var stored []tlog.Hash
	own := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, err error) {
		for _, index := range indexes {
			hashes = append(hashes, stored[index])
		}
		return hashes, nil
	})
	for size := int64(0); size < tree.N; {
		bundle := tlog.Tile{H: 8, L: -1, N: size / 256, W: 256}
		if tree.N-size < 256 {
			bundle.W = int(tree.N - size)
		}
		for data := getTile(bundle); len(data) > 0; size++ {
			end := 2 + int(binary.BigEndian.Uint16(data))
			stored = append(stored, must(tlog.StoredHashes(size, data[2:end], own))...)
			data = data[end:]
		}
	}
	if must(tlog.TreeHash(tree.N, own)) != tree.Hash {
		log.Fatal("the entries don't give the root")
	}
	for _, tile := range tlog.NewTiles(8, 0, tree.N) {
		if string(getTile(tile)) != string(must(tlog.ReadTileData(tile, own))) {
			log.Fatal(tile.Path(), " is not what the entries give")
		}
	}
}

func main() {
	var claimed claims
	check(json.NewDecoder(os.Stdin).Decode(&claimed))
	tree := open(get("checkpoint"))
	checkEntries(tree)
	tiles := tlog.TileHashReader(tree, server{})
	for _, each := range claimed.Inclusions {
		for _, proof := range []tlog.RecordProof{each.Proof, must(tlog.ProveRecord(tree.N, each.Index, tiles))} {
			check(tlog.CheckRecord(proof, tree.N, tree.Hash, each.Index, tlog.RecordHash(each.Entry)))
		}
	}
	for _, each := range claimed.Consistencies {
		earlier := open([]byte(each.Checkpoint))
		check(tlog.CheckTree(each.Proof, tree.N, tree.Hash, earlier.N, earlier.Hash))
	}
	fmt.Println(tree.N)
}
