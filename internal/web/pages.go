package web

import (
	"embed"
	"html/template"
	"net/http"
	"strings"
	"sync"
)

// Every page is a template, so that it has the table's name before any script has run.
//
//go:embed *.html
var pageFiles embed.FS

var pages = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(pageFiles, "*.html")) })

func writePage[T any](w http.ResponseWriter, status int, file string, data T) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	pages().ExecuteTemplate(w, file, data) // fails only if the client has gone
}

// scriptedPage serves a page that needs only the table's name, because its scripts fetch the rest.
func (s Source) scriptedPage(file string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { writePage(w, http.StatusOK, file, s.tableName()) }
}

// readingPage is the data for reading.html, a page of text with no script.
type readingPage struct {
	Language, Name, Title string
	Links                 []pageLink
	Body                  template.HTML
}

type pageLink struct {
	Path, Title string
	Current     bool
}

func (s Source) notFound(w http.ResponseWriter, r *http.Request, why string) {
	s.turnAway(w, r, http.StatusNotFound, why)
}

// turnAway answers with a status and a sentence. Somebody who has followed a link gets it as a page, with a way back. A
// script gets plain text.
func (s Source) turnAway(w http.ResponseWriter, r *http.Request, status int, why string) {
	if !strings.Contains(r.Header.Get("Accept"), "text/html") {
		http.Error(w, why, status)
		return
	}
	body := template.HTML("<p>" + template.HTMLEscapeString(why) + "</p>")
	writePage(w, status, "reading.html", readingPage{Language: "en-GB", Name: s.tableName(), Title: "Not available", Body: body})
}
