// The tokens of a job and of Hive's DDL. The input is UTF-8 bytes, and every byte beyond ASCII reads as U+007F.
lexer grammar EltLexer;

// A keyword is lexed as a WORD and then looked up here by its name, which keeps the automaton tiny. It is reserved
// unless the parser's rule `name` lists it.
tokens {
  ADD, AGGREGATE, ALL, ALTER, ANALYZE, AND, ANTI, ANY, APPEND, ARRAY, AS, ASC, BETWEEN, BOTH, BRANCH, BUCKETS, BY,
  CASCADE, CASE, CAST, CELL, CHANGE, CHECK, CLEAR, CLUSTER, CLUSTERED, COLLECTION, COLUMN, COMMENT, CONNECTION,
  CONSTRAINT, CREATE, CROSS, CUBE, CURRENT, CURRENT_DATE, CURRENT_TIMESTAMP, DATABASE, DATE, DAY, DAYS, DBPROPERTIES,
  DEFAULT, DEFINED, DELIMITED, DESC, DIRECTORIES, DISABLE, DISTINCT, DISTRIBUTE, DIV, DROP, ELSE, EMPTY_, ENABLE,
  ENCODING, END, ENFORCED, ERROR, ESCAPED, EXCEPT, EXISTS, EXPECT, EXPORT, EXTERNAL, FALSE_, FAMILY, FIELDS, FILE_,
  FIRST, FOLLOWING, FOR, FOREIGN, FORMAT, FROM, FULL, FUNCTION, GIVEN, GROUP, GROUPING, HAVING, HBASE, HOUR, HOURS, HQL,
  IF, IGNORE, IMPORT, IN, INNER, INPUTFORMAT, INSERT, INTERSECT, INTERVAL, INTO, IS, ITEMS, JAR, JOIN, KEY, KEYS, LAST,
  LATERAL, LEADING, LEFT, LET, LIKE, LIMIT, LINES, LOAD, LOCAL, LOCATION, MANAGED, MANAGEDLOCATION, MAP, MINUS, MINUTE,
  MINUTES, MONTH, MONTHS, NAMED, NORELY, NOT, NOVALIDATE, NULL_, NULLS, ON, OR, ORDER, OUTER, OUTPUTFORMAT, OVER,
  OVERWRITE, PARAM, PARTITION, PARTITIONED, PRECEDING, PRECISION, PRIMARY, PRINT, PURGE, PUT, QUALIFY, RANGE,
  REFERENCES, REGEXP, RELY, REPAIR, REPLACE, RESPECT, RETURNS, RIGHT, RLIKE, ROLLUP, ROW, ROWS, RUN, SCHEMA, SECOND,
  SECONDS, SELECT, SEMI, SERDE, SERDEPROPERTIES, SET, SETS, SKEWED, SORT, SORTED, SOURCE, STORED, STRUCT, TABLE,
  TBLPROPERTIES, TEMPORARY, TERMINATED, TEST, THEN, TIME, TIMESTAMP, TIMESTAMPLOCALTZ, TO, TRAILING, TRANSACTIONAL,
  TRANSFORM, TRUE_, TRY, UNBOUNDED, UNION, UNIONTYPE, UNIQUE, UNKNOWN, USE, USING, VALIDATE, VALUES, VIEW, WHEN, WHERE,
  WINDOW, WITH, WITHIN, YEAR, YEARS, ZONE
}

WORD        : [a-zA-Z_] WordPart* ;
QUOTED_NAME : '`' (~[`\n] | '``')* '`' ;
PARAMETER   : '$' (WORD | QUOTED_NAME) ;
NUMBER      : Digits [ySsYlL] | Digits ('.' Digits?)? ([eE] [+-]? Digits)? ([bB]? [dD] | [fF])? ;
// To Hive, 'it''s' is one token.
STRING      : ('\'' (~['\\] | '\\' .)* '\'' | '"' (~["\\] | '\\' .)* '"')+ ;

OPEN_PAREN      : '(' ;
CLOSE_PAREN     : ')' ;
OPEN_BRACKET    : '[' ;
CLOSE_BRACKET   : ']' ;
OPEN_BRACE      : '{' ;
CLOSE_BRACE     : '}' ;
COMMA           : ',' ;
DOT             : '.' ;
COLON           : ':' ;
SEMICOLON       : ';' ;
EQUAL           : '=' ;
DOUBLE_EQUAL    : '==' ;
NULL_SAFE_EQUAL : '<=>' ;
NOT_EQUAL       : '<>' ;
BANG_EQUAL      : '!=' ;
LESS            : '<' ;
LESS_EQUAL      : '<=' ;
GREATER         : '>' ;
GREATER_EQUAL   : '>=' ;
PLUS            : '+' ;
DASH            : '-' ;
STAR            : '*' ;
SLASH           : '/' ;
PERCENT         : '%' ;
AMPERSAND       : '&' ;
BAR             : '|' ;
DOUBLE_BAR      : '||' ;
CARET           : '^' ;
TILDE           : '~' ;
BANG            : '!' ;

SPACE         : [ \t\n\f]+ ;
LINE_COMMENT  : '--' ~'\n'* ;
BLOCK_COMMENT : '/*' .*? '*/' ;

// The rest are mistakes, which the scanner reports.
DIGIT_WORD       : Digits ('.' Digits)? WordPart+ ;
UNCLOSED_COMMENT : '/*' ;
UNCLOSED_QUOTE   : ['"`] ;
FOREIGN_COMMENT  : ('//' | '#') ~'\n'* ;
FOREIGN_OPERATOR : '&&' | '::' | ':=' | '=>' | '=<' | '===' | '!==' ;
INSERTION        : '${' [a-zA-Z0-9_:.\-]* '}' ;
// Also what the scanner leaves in place of text that it has reported.
BROKEN           : . ;

fragment Digits   : [0-9]+ ;
fragment WordPart : [a-zA-Z0-9_] ;
