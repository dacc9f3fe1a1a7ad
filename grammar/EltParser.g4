// The mapping language. The scanner has dropped each comma that stands before `)` or `}`.
parser grammar EltParser;

options { tokenVocab = EltLexer; }

import HiveExpressions, HiveDdl;

// The compiler asks for one statement at a time.
job       : (statement | ';')* EOF ;
statement : declaration | TRY? step ;

// Declarations

declaration
  : IMPORT STRING
  | USE name
  | param
  | DATABASE name databaseClause*
  | tableKind* TABLE table
  | hbaseTable
  | source
  | view
  | function
  | test
  ;

param : PARAM name type ('=' expression)? ;

databaseClause : hiveDatabaseClause | NAMED STRING ;
tableClause    : hiveTableClause | NAMED STRING | ROWS NUMBER ;
columnClause   : hiveColumnClause | NAMED STRING | DISTINCT NUMBER ;

hbaseTable  : HBASE TABLE qualifiedName (NAMED STRING)? '(' hbaseColumn (',' hbaseColumn)* ')' family* ;
hbaseColumn : name type hbaseClause* ;
hbaseClause : KEY | CELL TIMESTAMP | (IN | ENCODING) name | (NAMED | COMMENT) STRING ;
family      : FAMILY name settings? ;

source
  : SOURCE qualifiedName (NAMED named=STRING)? columns FROM (CONNECTION name | FILE_ path=STRING) (WITH settings)?
  ;

view : VIEW qualifiedName typedNames? '{' query '}' ;

function
  : AGGREGATE? FUNCTION qualifiedName parameters=typedNames
    ( '=' body=expression
    | RETURNS (type | TABLE results=typedNames)
      (AS className=STRING (USING JAR jars+=STRING (',' JAR jars+=STRING)*)?)?
      (LOCAL standIn=expression)?
    )
  ;

typedNames : '(' (typedName (',' typedName)*)? ')' ;
typedName  : name type ;

settings : '(' setting (',' setting)* ')' ;
setting  : (name | GROUP) '=' expression ;

test      : TEST STRING '{' testLines '}' ;
testLines : items+=testLine* ;

testLine
  : GIVEN testRows
  | EXPECT (ERROR STRING | testRows)
  | RUN (name (',' name)*)?? (WITH assignments)?
  ;

testRows : qualifiedName (names? (VALUES rows | FROM STRING) | EMPTY_) ;

// Steps

step
  : MAP name? '{' query '}'
  | create
  | drop
  | (ALTER TABLE | REPAIR) qualifiedName
  | ANALYZE qualifiedName (PARTITION partition)?
  | CLEAR qualifiedName (PARTITION partition (',' PARTITION partition)*)?
  | LOAD LOCAL? STRING (APPEND | OVERWRITE) qualifiedName (PARTITION partition)?
  | SET propertyName '=' expression
  | (ADD (JAR | FILE_) | HQL) STRING
  ;

create
  : CREATE (OR REPLACE)?
    ( kind=(DATABASE | TABLE | VIEW) ifNotExists? qualifiedName (',' qualifiedName)*
    | PARTITION ifNotExists? qualifiedName partition (LOCATION STRING)?
    )
    (WITH settings)?
  ;

drop
  : DROP ( kind=(DATABASE | TABLE | VIEW) (IF EXISTS)? qualifiedName (',' qualifiedName)* CASCADE?
         | PARTITION (IF EXISTS)? qualifiedName partitionRange (',' partitionRange)*
         )
    PURGE?
  ;

propertyName : STRING | name (('.' | '-') ~'=')* ;

partition      : '(' partitionKey (',' partitionKey)* ')' ;
partitionKey   : name ('=' expression)? ;
partitionRange : '(' partitionBound (',' partitionBound)* ')' ;
partitionBound : name op=('=' | '<>' | '!=' | '<' | '<=' | '>' | '>=') expression ;

// Pipelines

query  : FROM input stages ;
stages : items+=stage* ;

input    : relation alias? | VALUES rows AS name? names ;
relation : qualifiedName (arguments='(' expressions? ')')? | '(' query ')' ;
alias    : AS name | plainName ;
rows     : items+=row (',' items+=row)* ;
row      : '(' expressions ')' ;

stage
  : join
  | (WHERE | LIMIT) value=expression
  | LET assignments
  | SELECT selected+=selectItem (',' selected+=selectItem)*
  | group
  | DISTINCT
  | WINDOW name AS windowSpecification
  | lateralView
  | (UNION (ALL | DISTINCT)? | (INTERSECT | EXCEPT) DISTINCT?) relation
  | (ORDER | SORT) BY sortKeys
  | (DISTRIBUTE | CLUSTER) BY expressions
  | TRANSFORM '(' expressions ')' USING STRING AS columns
  | CHECK expression (STRING | ELSE output)?
  | BRANCH '{' stages '}'
  | output
  ;

join
  : (INNER | LEFT (OUTER | SEMI | ANTI)? | (RIGHT | FULL) OUTER? | SEMI | ANTI)? JOIN input (ON expression | USING names)
  | CROSS JOIN input
  ;

assignments : items+=assignment (',' items+=assignment)* ;
assignment  : target=name '=' value=expression ;

selectItem : star | first=name ('=' value=expression | '.' (star | path+=name ('.' path+=name)*))? ;
star       : '*' (EXCEPT '(' columnPath (',' columnPath)* ')')? ;
columnPath : first=name ('.' path+=name)* ;

group
  : GROUP (BY keys+=item (',' keys+=item)* (WITH (ROLLUP | CUBE) | GROUPING SETS '(' groupingSet (',' groupingSet)* ')')?)?
    '{' (aggregates+=item (',' aggregates+=item)*)? '}'
  ;

item        : first=name ('=' value=expression | ('.' path+=name)+)? ;
groupingSet : '(' expressions? ')' | columnPath ;

lateralView : LATERAL VIEW OUTER? tableFunction label=name? AS (outputs+=name (',' outputs+=name)* | names) ;
tableFunction : qualifiedName '(' expressions? ')' ;

output
  : APPEND qualifiedName (PARTITION partition)? mapping?
  | OVERWRITE qualifiedName (PARTITION partition ifNotExists?)? mapping?
  | PUT qualifiedName mapping?
  | CREATE (OR REPLACE)? tableKind* TABLE table
  | EXPORT LOCAL? STRING storageClause*
  | PRINT
  ;

mapping     : '{' items+=mappingItem (',' items+=mappingItem)* '}' ;
mappingItem : '*' | assignment ;

// Names

// A word that starts a stage is an alias only after `as`.
name
  : plainName
  | ANTI | APPEND | BRANCH | CHECK | CLUSTER | DISTRIBUTE | EXPORT | LET | LIMIT | OVERWRITE | PRINT | PUT | SEMI | SORT
  ;

plainName
  : WORD | QUOTED_NAME
  | ADD | AGGREGATE | ANALYZE | ASC | BUCKETS | CASCADE | CELL | CHANGE | CLEAR | CLUSTERED | COLLECTION | COMMENT
  | CONNECTION | DAY | DAYS | DBPROPERTIES | DEFAULT | DEFINED | DELIMITED | DESC | DIRECTORIES | DISABLE | EMPTY_
  | ENABLE | ENCODING | ENFORCED | ERROR | ESCAPED | EXPECT | FAMILY | FIELDS | FILE_ | FIRST | FORMAT | GIVEN | HBASE
  | HOUR | HOURS | HQL | IGNORE | INPUTFORMAT | ITEMS | JAR | KEY | KEYS | LAST | LINES | LOAD | LOCATION | MANAGED
  | MANAGEDLOCATION | MINUTE | MINUTES | MONTH | MONTHS | NAMED | NORELY | NOVALIDATE | NULLS | OUTPUTFORMAT | PARAM
  | PARTITIONED | PURGE | RELY | REPAIR | REPLACE | RESPECT | RETURNS | RUN | SCHEMA | SECOND | SECONDS | SERDE
  | SERDEPROPERTIES | SETS | SKEWED | SORTED | SOURCE | STORED | STRUCT | TBLPROPERTIES | TEMPORARY | TERMINATED | TEST
  | TIME | TRANSACTIONAL | TRY | UNIONTYPE | UNKNOWN | USE | VALIDATE | VIEW | WITHIN | YEAR | YEARS | ZONE
  ;
