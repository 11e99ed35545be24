package operations

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/respgen/respgen/generator/internal/emit/comment"
	"github.com/respgen/respgen/generator/internal/model"
)

var authKinds = map[model.AuthKind]string{
	model.AuthBearer: "authBearer", model.AuthBasic: "authBasic", model.AuthHeader: "authHeader",
	model.AuthQuery: "authQuery", model.AuthCookie: "authCookie", model.AuthNone: "authNone",
}

// authLiteral returns a literal of the runtime's authScheme.
func authLiteral(auth model.Auth) string {
	if auth.Name == "" {
		return fmt.Sprintf("authScheme{kind: %s}", authKinds[auth.Kind])
	}
	return fmt.Sprintf("authScheme{kind: %s, name: %q}", authKinds[auth.Kind], auth.Name)
}

// clientSource returns the file that tells the runtime what all calls share, and
// gives each provider its option.
func clientSource(c model.Client, pkg string) ([]byte, error) {
	var out sourceWriter
	out.line("package %s\n", pkg)
	out.line("// describedAPI is what the API's description says about every call.")
	out.line("var describedAPI = apiFacts{")
	out.line("server: defaultBaseURL,")
	out.line("auth: %s,", authLiteral(c.Auth))
	if len(c.KeyNames) > 0 {
		out.line("keyNames: %#v,", c.KeyNames)
	}
	if len(c.Providers) > 0 {
		out.line("providers: []*provider{")
		for _, p := range c.Providers {
			out.line("%s,", providerVariable(p))
		}
		out.line("},")
	}
	if c.DefaultProvider != nil {
		out.line("defaultProvider: %s,", providerVariable(c.DefaultProvider))
	}
	out.line("repeatable: %t,", c.Repeatable)
	out.textField("endMarker", c.EndMarker)
	out.line("}")
	for _, p := range c.Providers {
		out.providerOption(p, p == c.DefaultProvider)
		out.providerFacts(p)
	}
	return format.Source([]byte(out.String()))
}

func providerVariable(p *model.Provider) string { return "declared" + p.Name + "Provider" }

type sourceWriter struct{ strings.Builder }

func (w *sourceWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// textField writes a field of a literal, unless it is empty.
func (w *sourceWriter) textField(name, value string) {
	if value != "" {
		w.line("%s: %q,", name, value)
	}
}

func (w *sourceWriter) providerOption(p *model.Provider, isDefault bool) {
	w.line("\n%s", strings.Join(comment.Lines("With"+p.Name, optionDoc(p, isDefault)), "\n"))
	if p.URL == "" {
		w.line("func With%s(url string) Option { return %s.option(url) }", p.Name, providerVariable(p))
	} else {
		w.line(`func With%s() Option { return %s.option("") }`, p.Name, providerVariable(p))
	}
}

func (w *sourceWriter) providerFacts(p *model.Provider) {
	w.line("\nvar %s = &provider{", providerVariable(p))
	w.textField("name", p.Name)
	w.textField("url", p.URL)
	w.textField("urlEnv", p.URLEnv)
	w.textField("path", p.Path)
	w.textField("keyEnv", p.KeyEnv)
	if len(p.HeadersEnv) > 0 {
		w.line("headersEnv: %#v,", p.HeadersEnv)
	}
	if p.Auth != nil {
		w.line("auth: &%s,", authLiteral(*p.Auth))
	}
	w.line("}")
}

// optionDoc says where a provider's option sends calls, and with what.
func optionDoc(p *model.Provider, isDefault bool) string {
	doc := "With" + p.Name + " sends calls to " + p.Name
	switch {
	case p.URL != "" && p.URLEnv != "":
		doc += " at " + p.URL + ", or at $" + p.URLEnv + " if that is set."
	case p.URL != "":
		doc += " at " + p.URL + "."
	case p.URLEnv != "":
		doc += " at url, or at $" + p.URLEnv + " if url is empty."
	default:
		doc += " at url."
	}
	if p.Path != "" {
		doc += " A URL without a path gets " + p.Path + "."
	}
	if p.KeyEnv != "" {
		doc += " Unless an option gives a key, it is $" + p.KeyEnv + ", which goes to no other address."
	}
	for _, header := range slices.Sorted(maps.Keys(p.HeadersEnv)) {
		doc += " $" + p.HeadersEnv[header] + " fills the header " + header + " there."
	}
	if isDefault {
		doc += " [NewClient] reads these variables even without the option."
	}
	return doc + "\n\n" + p.Doc
}
