// Hive's CREATE DATABASE and CREATE TABLE. Clauses may stand in any order. Needs HiveExpressions.
parser grammar HiveDdl;

ddlScript : (ddlStatement | ';')* EOF ;

ddlStatement
  : CREATE ( (DATABASE | SCHEMA) ifNotExists? name databaseClause*
           | tableKind* TABLE ifNotExists? table
           )
  | USE name
  // SHOW CREATE TABLE appends these.
  | ALTER TABLE qualifiedName (ADD tableConstraint | CHANGE COLUMN? name column)
  ;

ifNotExists : IF NOT EXISTS ;

// An importing grammar may override these three, to add clauses of its own.
databaseClause : hiveDatabaseClause ;
tableClause    : hiveTableClause ;
columnClause   : hiveColumnClause ;

hiveDatabaseClause : (COMMENT | LOCATION | MANAGEDLOCATION) STRING | WITH DBPROPERTIES properties ;

tableKind : EXTERNAL | MANAGED | TEMPORARY | TRANSACTIONAL ;
table     : qualifiedName tableClause* ;

hiveTableClause
  : '(' tableElement (',' tableElement)* ')'
  | LIKE qualifiedName
  | (COMMENT | LOCATION) STRING
  | PARTITIONED BY columns
  | CLUSTERED BY names (SORTED BY '(' sortColumn (',' sortColumn)* ')')? INTO NUMBER BUCKETS
  | SKEWED BY names ON '(' expressions ')'
  | storageClause
  | TBLPROPERTIES properties
  ;

tableElement     : tableConstraint | column ;
columns          : '(' column (',' column)* ')' ;
column           : name type? columnClause* ;
hiveColumnClause : COMMENT STRING | columnConstraint ;
sortColumn       : name (ASC | DESC)? (NULLS (FIRST | LAST))? ;

columnConstraint
  : (CONSTRAINT name)?
    (kind=NOT NULL_ | kind=DEFAULT unary | kind=CHECK '(' expression ')' | kind=UNIQUE | kind=PRIMARY KEY | reference)
    constraintOption*
  ;

tableConstraint
  : (CONSTRAINT name)?
    (kind=CHECK '(' expression ')' | kind=UNIQUE names | kind=PRIMARY KEY names | FOREIGN KEY names reference)
    constraintOption*
  ;

reference        : REFERENCES qualifiedName names ;
constraintOption : ENABLE | DISABLE | NOT? ENFORCED | VALIDATE | NOVALIDATE | RELY | NORELY ;

storageClause
  : ROW FORMAT (DELIMITED delimiter* | SERDE serde=STRING serdeProperties?)
  | STORED ( AS (format=WORD | INPUTFORMAT reader=STRING OUTPUTFORMAT writer=STRING | DIRECTORIES)
           | BY handler=(STRING | WORD) serdeProperties?
           )
  ;

delimiter
  : (FIELDS | COLLECTION ITEMS | MAP KEYS | LINES) TERMINATED BY STRING
  | ESCAPED BY STRING
  | NULL_ DEFINED AS STRING
  ;

serdeProperties : WITH SERDEPROPERTIES properties ;
properties      : '(' (property (',' property)*)? ')' ;
property        : key=STRING '=' value=STRING ;
