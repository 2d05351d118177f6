package paper

import (
	"bytes"
	"io"
)

// A file is ready to be written.
type file struct {
	name string
	data []byte
}

// A fileList gathers files, and keeps the first error.
type fileList struct {
	files []file
	err   error
}

// files draws everything in the report. The page comes last.
func (r *Report) files() ([]file, error) {
	var list fileList
	content := page{Report: r, Rule: Rule}
	for _, p := range r.Papers {
		content.Sections = append(content.Sections, list.addPaper(p, r.Origin()))
	}
	list.add(claimsName, r.WriteCSV)
	list.add(Index, content.write)
	return list.files, list.err
}

// add returns what fill wrote.
func (l *fileList) add(name string, fill func(io.Writer) error) []byte {
	var b bytes.Buffer
	if l.err == nil {
		l.err = fill(&b)
	}
	l.files = append(l.files, file{name, b.Bytes()})
	return b.Bytes()
}

func (l *fileList) addPaper(p *Paper, origin string) section {
	s := section{Paper: p}
	for _, figure := range p.Figures {
		name := p.Name + "-" + figure.Name
		d := drawingOf(figure, figure.Scenarios+" · "+origin)
		l.add(name+".csv", d.WriteCSV)
		l.add(name+".pdf", func(w io.Writer) error { return d.Encode(w, ".pdf") })
		svg := l.add(name+".svg", func(w io.Writer) error { return d.Encode(w, ".svg") })
		s.Pictures = append(s.Pictures, newPicture(figure, name, svg))
	}
	for _, table := range p.Tables {
		l.add(p.Name+"-"+table.Name+".csv", table.WriteCSV)
	}
	l.add(surveyName(p.Name)+".csv", p.writeSurvey)
	return s
}
