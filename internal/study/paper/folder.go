package paper

import (
	"bytes"
	"io"
	"path/filepath"

	"github.com/throngsim/throng/internal/safefile"
)

// Index is the name of the page.
const Index = "index.html"

// A file is ready to be written.
type file struct {
	name string
	data []byte
}

// A folder gathers files, and keeps the first error.
type folder struct {
	files []file
	err   error
}

// add returns what fill wrote.
func (f *folder) add(name string, fill func(io.Writer) error) []byte {
	var b bytes.Buffer
	if f.err == nil {
		f.err = fill(&b)
	}
	f.files = append(f.files, file{name, b.Bytes()})
	return b.Bytes()
}

// Write fills a folder that exists. Everything is drawn before the first file is touched, each
// file appears whole, and the page comes last.
func Write(dir string, r *Report) error {
	var f folder
	content := page{Report: r, Rule: Rule}
	for _, p := range r.Papers {
		content.Sections = append(content.Sections, f.addPaper(p, r.Origin()))
	}
	f.add("claims.csv", r.WriteCSV)
	f.add(Index, content.write)
	if f.err != nil {
		return f.err
	}
	for _, file := range f.files {
		if err := safefile.WriteBytes(filepath.Join(dir, file.name), file.data); err != nil {
			return err
		}
	}
	return nil
}

func (f *folder) addPaper(p *Paper, origin string) section {
	s := section{Paper: p}
	for _, figure := range p.Figures {
		name, d := p.Name+"-"+figure.Name, drawingOf(figure, figure.Scenarios+" · "+origin)
		f.add(name+".csv", d.WriteCSV)
		f.add(name+".pdf", func(w io.Writer) error { return d.Encode(w, ".pdf") })
		svg := f.add(name+".svg", func(w io.Writer) error { return d.Encode(w, ".svg") })
		s.Pictures = append(s.Pictures, newPicture(figure, name, svg))
	}
	for _, table := range p.Tables {
		f.add(p.Name+"-"+table.Name+".csv", table.WriteCSV)
	}
	return s
}
