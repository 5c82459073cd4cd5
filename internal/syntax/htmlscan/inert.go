package htmlscan

import "strings"

// IsInert reports whether s is HTML of the commonest kind: it has no script and
// no event handler, and each of its URLs is on the web, at a named host other
// than localhost. It is much faster than [Tokens], and says no when in doubt.
func IsInert(s string) bool {
	for z := (scanner{s: s}); z.skipPast('<'); {
		if rest := s[z.pos:]; len(rest) > 1 && rest[0]|0x20 == 's' && rest[1]|0x20 == 'c' {
			return false
		}
	}
	for z := (scanner{s: s}); z.skipPast('='); {
		before := s[:z.pos-1]
		if strings.HasSuffix(before, " href") {
			if !startsPlainURL(s[z.pos:]) {
				return false
			}
			continue
		}
		name := lastName(before)
		isHandler := len(name) > 2 && name[0]|0x20 == 'o' && name[1]|0x20 == 'n'
		if isHandler || strings.EqualFold(name, "srcdoc") || HoldsURL(name) && !startsPlainURL(s[z.pos:]) {
			return false
		}
		if strings.EqualFold(name, "srcset") && !isPlainSet(s[z.pos:]) {
			return false
		}
	}
	return true
}

// isPlainSet is like startsPlainURL, for each URL of a srcset that is in quotes.
func isPlainSet(value string) bool {
	set, _, _ := strings.Cut(value[1:], value[:1])
	for candidate := range strings.SplitSeq(set, ",") {
		if !isPlainURL(strings.TrimSpace(candidate), value[0]) {
			return false
		}
	}
	return true
}

// lastName returns what would be the name of an attribute, if an equals sign followed s.
func lastName(s string) string {
	end := len(s)
	for end > 0 && isSpace(s[end-1]) {
		end--
	}
	start := end
	for ; start > 0; start-- {
		if c := s[start-1]; isSpace(c) || c == '"' || c == '\'' || c == '/' || c == '=' {
			break
		}
	}
	return s[start:end]
}

// startsPlainURL reports whether an attribute's value, with its quotes, is a URL that [IsInert] accepts.
func startsPlainURL(value string) bool {
	return value != "" && (value[0] == '"' || value[0] == '\'') && isPlainURL(value[1:], value[0])
}

func isPlainURL(url string, quote byte) bool {
	rest, ok := strings.CutPrefix(url, "https://")
	if !ok {
		rest, ok = strings.CutPrefix(url, "http://")
	}
	if !ok || rest == "" || !isLetter(rest[0]) {
		return false
	}
	for i := range len(rest) {
		switch c := rest[i]; {
		case c == '/' || c == quote:
			return !strings.HasSuffix(rest[:i], "localhost") && rest[i-1] != '.'
		case (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '.' && c != '-':
			return false
		}
	}
	return false
}
