package source

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// gameFolders returns the folders in which OpenTTD keeps its content on a
// system, the player's own first. They allow for the game being installed by
// Steam, Flatpak or Snap, and need not exist.
func gameFolders(system string) []string {
	home, _ := os.UserHomeDir()
	switch system {
	case "windows":
		programs, oldPrograms := os.Getenv("ProgramFiles"), os.Getenv("ProgramFiles(x86)")
		return slices.Concat(
			within(home, "Documents/OpenTTD", "OneDrive/Documents/OpenTTD"),
			within(os.Getenv("PUBLIC"), "Documents/OpenTTD"),
			within(programs, "OpenTTD"), within(oldPrograms, "OpenTTD"),
			steamFolders(slices.Concat(within(oldPrograms, "Steam"), within(programs, "Steam")), "."),
		)
	case "darwin":
		const resources = "OpenTTD.app/Contents/Resources"
		return slices.Concat(
			within(home, "Documents/OpenTTD"),
			within("/", "Library/Application Support/OpenTTD", "Applications/"+resources),
			steamFolders(within(home, "Library/Application Support/Steam"), ".", resources),
		)
	}
	return unixFolders(home)
}

func unixFolders(home string) []string {
	const flatpak, flatpakFiles = "org.openttd.OpenTTD", "flatpak/app/org.openttd.OpenTTD/current/active/files"
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	own, steam := within(data, "openttd"), within(data, "Steam")
	// A sandbox gives the game, or Steam, a home folder of its own.
	for _, sandbox := range within(home, ".", ".var/app/"+flatpak, "snap/openttd/current", "snap/openttd/common", ".var/app/com.valvesoftware.Steam", "snap/steam/common") {
		own = append(own, within(sandbox, ".local/share/openttd", ".openttd")...)
		steam = append(steam, within(sandbox, ".local/share/Steam", ".steam/steam")...)
	}
	own = append(own, within(home, ".var/app/"+flatpak+"/data/openttd", ".var/app/com.valvesoftware.Steam/data/openttd")...)
	var shared []string
	for _, prefix := range []string{"/usr/local", "/usr", filepath.Join(data, flatpakFiles), "/var/lib/" + flatpakFiles, "/snap/openttd/current", "/snap/openttd/current/usr"} {
		shared = append(shared, within(prefix, "share/games/openttd", "share/openttd")...)
	}
	return slices.Concat(own, steamFolders(steam, "."), shared)
}

var steamLibrary = regexp.MustCompile(`"path"\s+"([^"]+)"`)

// steamFolders returns some folders of the game, in each of Steam's homes and in the libraries that those list.
func steamFolders(homes []string, inside ...string) (folders []string) {
	libraries := slices.Clone(homes)
	for _, home := range homes {
		list, _ := os.ReadFile(filepath.Join(home, "steamapps", "libraryfolders.vdf"))
		for _, m := range steamLibrary.FindAllSubmatch(list, -1) {
			libraries = append(libraries, strings.ReplaceAll(string(m[1]), `\\`, `\`))
		}
	}
	for _, library := range libraries {
		folders = append(folders, within(filepath.Join(library, "steamapps", "common", "OpenTTD"), inside...)...)
	}
	return folders
}

// dataBeside returns where the game keeps its content if it keeps its settings
// in a folder, where the two are apart. The folder need not be this player's.
func dataBeside(settings string) []string {
	switch parent := filepath.Dir(settings); filepath.Base(parent) {
	case ".config":
		return within(filepath.Dir(parent), ".local/share/openttd")
	case "config":
		return within(filepath.Dir(parent), "data/openttd")
	}
	return nil
}

// within returns paths in a folder, or none if the folder is not known.
func within(folder string, names ...string) (paths []string) {
	if folder == "" {
		return nil
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(folder, name))
	}
	return paths
}
