package equiv_test

import (
	"testing"

	"github.com/terraformpluginframeworkextensions/terraform-plugin-framework-extensions/equiv"
)

func TestXML(t *testing.T) { run(t, xmlSuites) }

var xmlSuites = declare(
	suite{
		name: "XML", rule: equiv.XML(),
		equal: [][]string{
			{"\uFEFF<?xml version=\"1.0\" encoding=\"utf-8\"?>\r\n<a y='2' x='1'>\r\n\t<!-- c -->\r\n\t<b></b>\r\n</a>\r\n", `<a x="1" y="2"><b/></a>`, `<a x="2" y="1"><b/></a>`, `<a x="1" y="2"><b> </b></a>`, `<a x="1" y="2"><B/></a>`},
			{`<a>x<!-- c -->&lt;&#121;</a>`, `<a><![CDATA[x<y]]></a>`, `<a> x&lt;y</a>`}, {"<a>x\r\ny</a>", "<a>x\ny</a>", "<a>x&#13;\ny</a>"},
			{`<a xmlns="u"><b c="1"/></a>`, `<p:a xmlns:p="u"><p:b c="1"/></p:a>`, `<p:a xmlns:p="u"><b c="1"/></p:a>`, `<p:a xmlns:p="u"><p:b p:c="1"/></p:a>`, `<u:a><u:b c="1"/></u:a>`},
			{`<a xmlns:p="u" t="p:int"/>`, `<a t="p:int" xmlns:q="v" xmlns:p="u"/>`, `<a xmlns:p="v" t="p:int"/>`},
			{`<a xmlns:p="u">/p:b</a>`, `<a xmlns:p='u'>/p:b</a>`, `<a xmlns:p="v">/p:b</a>`},
			{`<p:a xmlns:p="u" xmlns="v" ` + xsi + ` i:type="T"/>`, `<q:a xmlns:q="u" xmlns="v" ` + xsi + ` i:type="T"/>`, `<p:a xmlns:p="u" xmlns="w" ` + xsi + ` i:type="T"/>`},
			{`<s:element ` + xs + ` xmlns="v" type="T"/>`, `<s:element type="T" xmlns="v" ` + xs + `/>`, `<s:element ` + xs + ` xmlns="w" type="T"/>`},
			{"<a b='x\r\ny'/>", `<a b="x y"/>`, `<a b="x&#10;y"/>`},
			{`<a> <b/> <c/> </a>`, `<a><b/><c/></a>`, `<a><c/><b/></a>`, `<a><b/>&#32;<c/></a>`},
			{"<!DOCTYPE a [\r\n]><?p 1?><a/>", "<!DOCTYPE a [\n]>\n<?p 1?>\n<a/>", "<?p 1?><a/>", "<!DOCTYPE a [\n]><?p 2?><a/>"},
			{xml11 + "<a>\n <b>1</b>\n</a>", xml11 + "\n<a><b>1</b></a>", xml11 + "<a><b>2</b></a>"},
			{latin1 + "<a>\n <b>é</b>\n</a>", latin1 + "<a><b>é</b></a>", latin1 + "<a><b>e</b></a>"},
			{`<a b='">'><!-- <b c=""d> --><![CDATA[<?xml ?>]]></a>`, `<a b="&quot;>">&lt;?xml ?></a>`, `<a b="&quot;>"/>`},
			{"<a> <b>1</b> </a>", "<a><b>1</b></a>", "<a><b> 1</b></a>"},
			{`<p:a xmlns:p="u" xmlns="v" n="1"/>`, `<p:a xmlns:p="u" n="1"/>`, `<p:a xmlns:p="v" n="1"/>`},
			{`<a xmlns="u" n="x"/>`, `<p:a xmlns:p="u" n="x"/>`, `<a n="x"/>`},
		},
		oneWay: [][]string{
			// expat or libxml2 refuses the first of each of these.
			{`<?xml version="1.0" encoding="UTF-16"?><a/>`, `<?xml version="1.0" encoding="UTF-8"?><a/>`, "<b/>"},
			{`<?xml version=“1.0”?><a/>`, "<a/>", "<b/>"}, {`<?xml encoding="UTF-8"?><a/>`, "<a/>", "<b/>"},
			{`<?xml version="1.0" standalone="true"?><a/>`, "<a/>", "<b/>"}, {latin1 + latin1 + "<a/>", latin1 + "<a/>", "<b/>"},
			{"<a/>" + latin1, "<a/>", "<b/>"}, {`<a b="1"c="2"/>`, `<a b="1" c="2"/>`, `<a b="1"/>`},
			{"<a><!-- \x01 --></a>", "<a/>", "<b/>"}, {`<?p"x"?><a/>`, `<?p "x"?><a/>`, "<a/>"},
			{`<a xmlns:p=""/>`, "<a/>", "<b/>"}, {`<a xmlns:xml="u"/>`, "<a/>", "<b/>"},

			{"<p>\n <b>a</b> <i>b</i>\n</p>", "<p>\n <b>a</b><i>b</i>\n</p>", "<p><b>a </b><i>b</i></p>"},
			{"<p> <b>a</b> <i>b</i> </p>", "<p> <b>a</b><i>b</i> </p>", "<p><b>a</b></p>"},
			{"<p><b><i>a</i> </b><i>b</i></p>", "<p><b><i>a</i></b><i>b</i></p>", "<p><b><i>a </i></b><i>b</i></p>"},
			{xml11 + "<a/>", "<a/>", "<b/>"}, {"\n" + latin1 + "<a/>", latin1 + "<a/>", "<b/>"},
			{latin1 + "<a>é</a>", "<a>é</a>", "<a>Ã©</a>"}, {latin1 + "<a>éé</a>", latin1 + "<a>é&#233;</a>", "<a>é</a>"},
			{`<p:a xmlns:p="u" xmlns="v" t="x"/>`, `<p:a xmlns:p="u" xmlns="w" t="x"/>`, `<p:a xmlns:p="u" xmlns="v" t="y"/>`},
			{`<p:a xmlns:p="u" xmlns="v"><p:b>x</p:b></p:a>`, `<p:a xmlns:p="u"><p:b>x</p:b></p:a>`, `<a xmlns="v"><b>x</b></a>`},
			{`<part xmlns=` + wsdl + ` element="T"/>`, `<w:part xmlns:w=` + wsdl + ` element="T"/>`, `<part element="T"/>`},
			{
				`<s:union ` + xs + ` xmlns="v" memberTypes="s:int T"/>`, `<s:union ` + xs + ` xmlns="w" memberTypes="s:int T"/>`,
				`<s:union ` + xs + ` xmlns="v" memberTypes="s:int U"/>`,
			},
		},
		differ: [][]string{
			{`<p><b>a</b> <i>b</i></p>`, `<p><b>a</b><i>b</i></p>`}, {"<p>a<b/>\n<i/></p>", `<p>a<b/><i/></p>`},
			{`<p><b> <i>x</i></b>y</p>`, `<p><b><i>x</i></b>y</p>`}, {`<a b="&#xD800;"/>`, `<a b="&#xD801;"/>`},
			{"<a xml:space='preserve'><b>\n<c/></b></a>", `<a xml:space='preserve'><b><c/></b></a>`},
		},
		invalid: map[string]string{
			`<a/><a/>`: "column 5: there is a second root", `<a b="1" b="2"/>`: "twice", `<a xmlns:p="u" xmlns:q="u" p:b="1" q:b="1"/>`: "twice", `<a xmlns="u" xmlns="v"/>`: "twice",
			"<a>\n</b>": "line 2, column 1: this end tag", `<a>`: "not closed", `<a/>x`: "outside", `<a/></a>`: "outside", ``: "no root", `<a>&x;</a>`: "entity",
			`<a>&#55296;</a>`: "surrogate", xml11 + "<a>\u0085</a>": "1.0 and 1.1",
		},
	},
	suite{
		name: "XML with options", rule: equiv.XML(equiv.TrimText(), equiv.UnorderedChildren("set")),
		equal: [][]string{{"<a><set><b>\n x y\n</b> <c> </c></set><d/></a>", `<a><set><c/><b>x y</b></set><d/></a>`, `<a><d/><set><c/><b>x y</b></set></a>`, `<a><set><c/><b>xy</b></set><d/></a>`}},
	},
)

const (
	xml11  = `<?xml version='1.1' encoding='UTF-8'?>`
	latin1 = `<?xml version="1.0" encoding="ISO-8859-1"?>`
	wsdl   = `"http://schemas.xmlsoap.org/wsdl/"`
	xs     = `xmlns:s="http://www.w3.org/2001/XMLSchema"`
	xsi    = `xmlns:i="http://www.w3.org/2001/XMLSchema-instance"`
)
