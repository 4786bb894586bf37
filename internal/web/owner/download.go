package owner

import (
	"archive/tar"
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"parlour/internal/archive/backup"
	"parlour/internal/archive/journal"
	"parlour/internal/device/calibration"
	"parlour/internal/device/settings"
)

const (
	maxDownloadFile = 16 << 20         // a larger file is left out of a download
	stallTime       = 15 * time.Second // for a client to take one file

	gamesInReport = 3
)

// File is a member of a download: the file at Path, or else Text.
type File struct{ Name, Path, Text string }

// backup sends the configuration, settings, games and calibration. They have the paths that the Debian package uses, so
// that tar can restore them.
func (p *page) backup(v visit) {
	names, err := p.dataFiles()
	if err != nil {
		why := warning("There is no backup, as the games cannot be read", err)
		p.render(v, http.StatusInternalServerError, why, nil)
		return
	}
	configuration, changed := p.Settings.Texts()
	files := []File{
		{Name: backup.ConfigurationPath, Text: configuration},
		{Name: backup.DataFolder + settings.FileName, Text: changed},
	}
	for _, name := range names {
		if mayBeGame(name) || name == calibration.FileName {
			files = append(files, File{Name: backup.DataFolder + name, Path: filepath.Join(p.Data, name)})
		}
	}
	p.download(v, "backup", files)
}

// bugReport sends what the running program knows, with the configuration, the calibration and the newest games.
func (p *page) bugReport(v visit) {
	var faults strings.Builder
	for _, f := range p.Faults() {
		fmt.Fprintln(&faults, f.Message)
	}
	files := append(p.Report(),
		File{Name: "faults.txt", Text: faults.String()},
		File{Name: "parlour.toml", Text: p.Settings.Current().TOML()})
	names, _ := p.dataFiles() // if the folder cannot be read, faults.txt says so
	played := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !journal.IsGameFile(name) })
	newest := played[max(len(played)-gamesInReport, 0):]
	for _, name := range names {
		if name == calibration.FileName || slices.Contains(newest, name) {
			files = append(files, File{Name: name, Path: filepath.Join(p.Data, name)})
		}
	}
	for i := range files {
		files[i].Name = path.Join("parlour-bug-report", files[i].Name)
	}
	p.download(v, "bug-report", files)
}

// mayBeGame is wider than journal.IsGameFile, so that a backup also saves a game that somebody has misnamed.
func mayBeGame(name string) bool { return strings.HasPrefix(strings.ToLower(name), "game-") }

// dataFiles lists the names in the data folder, in order.
func (p *page) dataFiles() ([]string, error) {
	dir, err := os.Open(p.Data)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	names, err := dir.Readdirnames(0)
	slices.Sort(names)
	return names, err
}

// download sends files as a .tar.gz, with a list of any that could not be read. Only one download runs at a time.
func (p *page) download(v visit, kind string, files []File) {
	select {
	case p.downloading <- struct{}{}:
		defer func() { <-p.downloading }()
	case <-v.request.Context().Done():
		return
	}
	now, _ := p.Clock()
	v.Header().Set("Content-Type", "application/gzip")
	v.Header().Set("Content-Disposition",
		fmt.Sprintf(`attachment; filename="parlour-%s-%s.tar.gz"`, kind, now.Format(time.DateOnly)))
	packed, _ := gzip.NewWriterLevel(v, gzip.BestSpeed)
	archive := tar.NewWriter(packed)
	add := func(name string, text []byte) {
		http.NewResponseController(v.ResponseWriter).SetWriteDeadline(time.Now().Add(stallTime))
		archive.WriteHeader(&tar.Header{
			Name: name, Size: int64(len(text)), Mode: 0o644, ModTime: now, Uname: userOf(name), Gname: userOf(name),
		})
		if _, err := archive.Write(text); err != nil {
			panic(http.ErrAbortHandler) // the client has gone
		}
	}
	var missing []byte
	for _, f := range files {
		if text, err := f.read(); err == nil {
			add(f.Name, text)
		} else {
			p.Log.Warn("a download lacks a file: " + err.Error())
			missing = fmt.Appendln(missing, err)
		}
	}
	if missing != nil {
		add(path.Join(path.Dir(files[len(files)-1].Name), "not-in-this-"+kind+".txt"), missing)
	}
	archive.Close()
	packed.Close()
}

// userOf is the user and group that a file belongs to once it is restored.
func userOf(name string) string {
	if strings.HasPrefix(name, "var/") {
		return "parlour"
	}
	return "root"
}

func (f File) read() ([]byte, error) {
	if f.Path == "" {
		return []byte(f.Text), nil
	}
	if info, err := os.Stat(f.Path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxDownloadFile) {
		return nil, fmt.Errorf("%s is not a plain file of at most %d MiB", f.Path, maxDownloadFile>>20)
	}
	return os.ReadFile(f.Path)
}
