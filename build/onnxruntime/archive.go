package main

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// fetch gives the path of Microsoft's npm package, downloading it unless the cache holds a sound copy.
func fetch() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "hearth-build")
	name := "onnxruntime-node-" + version + ".tgz"
	archive := filepath.Join(folder, name)
	if verify(archive) == nil {
		return archive, nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	temp, err := os.MkdirTemp(folder, "download-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)

	fmt.Fprintf(os.Stderr, "Downloading ONNX Runtime %s (97 MB)…\n", version)
	pack := exec.Command("npm", "pack", "onnxruntime-node@"+version, "--ignore-scripts", "--loglevel=error")
	pack.Dir, pack.Stderr = temp, os.Stderr
	if err := pack.Run(); err != nil {
		return "", fmt.Errorf("npm could not download onnxruntime-node %s: %w", version, err)
	}
	if err := verify(filepath.Join(temp, name)); err != nil {
		return "", err
	}
	return archive, os.Rename(filepath.Join(temp, name), archive)
}

func verify(archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha512.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if base64.StdEncoding.EncodeToString(hash.Sum(nil)) != checksum {
		return fmt.Errorf("%s does not have the pinned SHA-512 digest", filepath.Base(archive))
	}
	return nil
}

func unpack(archive, member, target string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	members := tar.NewReader(unzipped)
	for {
		header, err := members.Next()
		if err != nil {
			return fmt.Errorf("looking for %s in %s: %w", member, archive, err)
		}
		if header.Name == member {
			return save(target, members)
		}
	}
}

// save renames into place, since a running Hearth may have the old library mapped.
func save(target string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	temp, err := os.OpenFile(target+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755)
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = io.Copy(temp, content)
	if err = errors.Join(err, temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}
