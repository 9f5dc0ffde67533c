package equiv

import "strings"

var (
	// reservedInLower are the words that PostgreSQL 18 takes for no table's name.
	reservedInLower = strings.Fields(`
		all analyse analyze and any array as asc asymmetric authorization binary both case cast check collate
		collation column concurrently constraint create cross current_catalog current_date current_role
		current_schema current_time current_timestamp current_user default deferrable desc distinct do else end
		except false fetch for foreign freeze from full grant group having ilike in initially inner intersect
		into is isnull join lateral leading left like limit localtime localtimestamp natural not notnull null
		offset on only or order outer overlaps placing primary references returning right select session_user
		similar some symmetric system_user table tablesample then to trailing true union unique user using
		variadic verbose when where window with`)
	// reservedInUpper are the words that Oracle or Snowflake reserves. Oracle's "public"
	// is left out, as it names a schema in each of Snowflake's databases.
	reservedInUpper = strings.Fields(`
		access add all alter and any as asc audit between by case cast char check cluster column comment
		compress connect constraint create cross current current_date current_time current_timestamp
		current_user date decimal default delete desc distinct drop else exclusive exists false file float
		following for from full grant group having identified ilike immediate in increment index initial inner
		insert integer intersect into is join lateral left level like localtime localtimestamp lock long
		maxextents minus mlslabel mode modify natural noaudit nocompress not nowait null number of offline on
		online option or order pctfree prior qualify raw regexp rename resource revoke right rlike row rowid
		rownum rows sample select session set share size smallint some start successful synonym sysdate table
		tablesample then to trigger true try_cast uid union unique update user using validate values varchar
		varchar2 view when whenever where with`)
)
