package dates

import "strings"

// monthNames lists each month in English, German, Dutch, the Scandinavian
// languages, French, Spanish, Portuguese, Italian, Polish, Russian and Greek.
// A name that is another month in some other language is left out: Polish
// "lip", "lis" and "listopada" are a month earlier in Croatian. So is French
// "jui", which may be June or July.
var monthNames = [12]string{
	"jan january januar jän jänner januari janv janvier ene enero janeiro gen gennaio" +
		" sty styczeń stycznia янв январь января ιαν ιανουαρίου",
	"feb february febr februar februari fév févr février fev fevr fevrier febrero" +
		" fevereiro febbraio lut luty lutego фев февр февраль февраля φεβ φεβρουαρίου",
	"mar march mär märz mrz maerz mrt maart mars marts marzo março marzec marca" +
		" мар март марта μαρ μάρ μαρτίου",
	"apr april avr avril abr abril aprile kwi kwiecień kwietnia" +
		" апр апрель апреля απρ απριλίου",
	"may mai mei maj mayo maio mag maggio maja" +
		" май мая μαΐ μαϊ μάι μαΐου",
	"jun june juni juin junio junho giu giugno cze czerwiec czerwca" +
		" июн июнь июня ιουν ιούν ιουνίου",
	"jul july juli juil juillet julio julho lug luglio lipiec lipca" +
		" июл июль июля ιουλ ιούλ ιουλίου",
	"aug august augustus augusti aoû août aout ago agosto sie sierpień sierpnia" +
		" авг август августа αυγ αύγ αυγούστου",
	"sep september sept septembre septiembre setiembre set setembro settembre" +
		" wrz wrzesień września сен сент сентябрь сентября σεπ σεπτεμβρίου",
	"oct october okt oktober octobre octubre out outubro ott ottobre paź październik października" +
		" окт октябрь октября οκτ οκτωβρίου",
	"nov november novembre noviembre novembro" +
		" ноя нояб ноябрь ноября νοε νοέ νοεμβρίου",
	"dec december dez dezember des desember déc décembre decembre" + //nolint:misspell // French
		" dic diciembre dezembro dicembre gru grudzień grudnia дек декабрь декабря δεκ δεκεμβρίου",
}

// months maps a name to a number from 1 to 12.
var months = func() map[string]int {
	m := make(map[string]int, 256)
	for i, names := range monthNames {
		for name := range strings.FieldsSeq(names) {
			m[name] = i + 1
		}
	}
	return m
}()

var (
	weekdays = wordSet("mon tue tues wed thu thur thurs fri sat sun " +
		"monday tuesday wednesday thursday friday saturday sunday")

	// joiners come between the parts of a date, or before its time, and are ignored.
	joiners = wordSet("t st nd rd th the of at er à um om kl de del a las às º alle ore" +
		" r o г в feira 年 月 日")

	// afterClock holds the only such words that may follow a time, where any
	// other word is read as a zone.
	afterClock = wordSet("on uhr uur h")

	// eras would change the year, so they must never be ignored.
	eras = wordSet("bc bce")
)

func wordSet(words string) map[string]struct{} {
	set := make(map[string]struct{})
	for w := range strings.FieldsSeq(words) {
		set[w] = struct{}{}
	}
	return set
}

func among(set map[string]struct{}, word string) bool {
	_, ok := lookup(set, word)
	return ok
}
