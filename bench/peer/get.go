package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
)

// suite15 is the release of Debian whose archive has build15.
const suite15 = "forky"

// aptSettings confine apt to one folder, in which nothing is installed, so that
// it downloads every library. The machine's proxies still apply; its hooks do not.
const aptSettings = `Dir::State %[1]q;
Dir::State::Status "status";
Dir::Cache %[1]q;
Dir::Etc::SourceList "%[1]s/sources.list";
Dir::Etc::SourceParts "-";
Dir::Etc::Preferences "-";
Dir::Etc::PreferencesParts "%[1]s/unpacked";
APT::Default-Release "";
APT::Sandbox::User "root";
#clear APT::Update;
`

func getCommand() *cobra.Command {
	var archive string
	cmd := &cobra.Command{
		Use:   "get-15",
		Short: "Unpack Debian's OpenTTD 15.1 and its libraries into the user's cache, installing nothing",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return get15(cmd.Context(), archive) },
	}
	cmd.Flags().StringVar(&archive, "archive", "", "address of a Debian archive, or of a snapshot of one (default: the one that apt uses)")
	return cmd
}

func get15(ctx context.Context, archive string) error {
	cache, err := cacheFolder()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(cache, "get")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := download(ctx, scratch, archive); err != nil {
		return err
	}
	unpacked, folder := filepath.Join(scratch, "unpacked"), filepath.Join(cache, "15")
	packages, _ := filepath.Glob(filepath.Join(scratch, "archives", "*.deb"))
	for _, deb := range packages {
		if _, err := output(ctx, "dpkg-deb", "--extract", deb, unpacked); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(folder); err != nil {
		return err
	}
	fmt.Println("OpenTTD", build15, "is in", folder)
	return os.Rename(unpacked, folder)
}

// download leaves the packages in archives, and their version in unpacked, under a scratch folder.
func download(ctx context.Context, scratch, archive string) (err error) {
	if archive == "" {
		archive, err = machinesArchive(ctx)
		if err != nil {
			return err
		}
	}
	in := func(name string) string { return filepath.Join(scratch, name) }
	// A snapshot's index has expired, but is signed all the same.
	const source = "deb [arch=amd64 check-valid-until=no signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n"
	if err := errors.Join(
		os.MkdirAll(in("lists/partial"), 0o777),
		os.MkdirAll(in("archives/partial"), 0o777),
		os.Mkdir(in("unpacked"), 0o777),
		os.WriteFile(in("status"), nil, 0o666),
		os.WriteFile(in("sources.list"), fmt.Appendf(nil, source, archive, suite15), 0o666),
		os.WriteFile(in("apt.conf"), fmt.Appendf(nil, aptSettings, scratch), 0o666),
	); err != nil {
		return err
	}
	settings := "--config-file=" + in("apt.conf")
	if _, err := output(ctx, "apt-get", settings, "--error-on=any", "update"); err != nil {
		return err
	}
	details, err := output(ctx, "apt-cache", settings, "--no-all-versions", "show", "openttd")
	if err != nil {
		return err
	}
	_, version, _ := strings.Cut(details, "\nVersion: ")
	version, _, _ = strings.Cut(version, "\n")
	if !isBuild15(version) {
		return fmt.Errorf("%s now has openttd %s, not %s: give --archive a snapshot from when it had", suite15, version, build15)
	}
	if _, err := output(ctx, "apt-get", settings, "--yes", "--download-only", "--no-install-recommends", "install", "openttd", "openttd-opengfx"); err != nil {
		return err
	}
	return os.WriteFile(in("unpacked/version"), []byte(version), 0o666)
}

// machinesArchive returns the address of the main Debian archive among apt's sources.
func machinesArchive(ctx context.Context) (string, error) {
	addresses, err := output(ctx, "apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian")
	if first, _, _ := strings.Cut(addresses, "\n"); first != "" || err != nil {
		return first, err
	}
	return "", errors.New("apt knows no Debian archive: run apt-get update, or give --archive")
}

func output(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr = os.Stderr
	text, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return string(text), nil
}
