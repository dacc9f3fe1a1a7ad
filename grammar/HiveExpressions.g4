// Hive 4's expressions, types and names. The importing grammar supplies `query`, `name` and `plainName`.
//
// Almost every choice here is made by the next token alone, so that it compiles to a `switch`: ANTLR's adaptive
// prediction is slow until it has warmed up, and a compilation is over by then.
parser grammar HiveExpressions;

// One rule for each level of precedence, the loosest first.
expression     : first=conjunction (operators+=OR rest+=conjunction)* ;
conjunction    : first=negation (operators+=AND rest+=negation)* ;
negation       : operators+=(NOT | '!')* operand=equality ;
equality       : first=comparison tails+=equalityTail* ;
comparison     : first=bitwiseOr tail=comparisonTail? | EXISTS '(' query ')' ;
bitwiseOr      : first=bitwiseAnd (operators+='|' rest+=bitwiseAnd)* ;
bitwiseAnd     : first=concatenation (operators+='&' rest+=concatenation)* ;
concatenation  : first=sum (operators+='||' rest+=sum)* ;
sum            : first=product (operators+=('+' | '-') rest+=product)* ;
product        : first=bitwiseXor (operators+=('*' | '/' | '%' | DIV) rest+=bitwiseXor)* ;
bitwiseXor     : first=unary (operators+='^' rest+=unary)* ;
unary          : operators+=('+' | '-' | '~')* operand=primary accesses+=access* ;

equalityTail
  : ('=' | '==' | '<=>' | '<>' | '!=') right=comparison
  | IS negated=NOT? (DISTINCT FROM right=comparison | truth=(NULL_ | TRUE_ | FALSE_ | UNKNOWN))
  ;

comparisonTail
  : op=('<' | '<=' | '>' | '>=') right=bitwiseOr
  | negated=(NOT | '!')?
    ( op=(RLIKE | REGEXP) right=bitwiseOr
    | op=LIKE (quantifier=(ANY | ALL) '(' expressions ')' | right=bitwiseOr)
    | op=BETWEEN right=bitwiseOr AND high=bitwiseOr
    | op=IN '(' (query | expressions) ')'
    )
  ;

access : '[' index=expression ']' | '.' member=name invocation=call? ;

primary
  : identifier=name invocation=call?
  | (NUMBER | STRING) unit=intervalUnit?
  | NULL_ | TRUE_ | FALSE_ | PARAMETER
  | (DATE | TIMESTAMP | TIMESTAMPLOCALTZ) (text=STRING | invocation=call)
  | (IF | ARRAY | MAP | GROUPING) invocation=call
  | (CURRENT_DATE | CURRENT_TIMESTAMP) invocation=call?
  | INTERVAL (text=(NUMBER | STRING | PARAMETER) | '(' expression ')') unit=intervalUnit
  | '(' (query | expressions) ')' unit=intervalUnit?
  | cast
  | caseExpression
  ;

expressions : items+=expression (',' items+=expression)* ;

intervalUnit
  : YEAR (TO MONTH)? | DAY (TO SECOND)?
  | YEARS | MONTH | MONTHS | DAYS | HOUR | HOURS | MINUTE | MINUTES | SECOND | SECONDS
  ;

cast : CAST '(' expression (AS type (FORMAT format=STRING)?)? ')' ;

caseExpression
  : CASE subject=expression? (WHEN tests+=expression THEN results+=expression)+ (ELSE otherwise=expression)? END
  ;

call
  : '(' ( '*'
        | quantifier=(DISTINCT | ALL)? arguments=expressions (special=specialArguments | nulls=(IGNORE | RESPECT) NULLS)?
        | side=(LEADING | TRAILING | BOTH) characters=expression? FROM trimmed=expression
        )?
    ')'
    (WITHIN GROUP '(' ORDER BY within=sortKeys ')')?
    (nulls=(IGNORE | RESPECT) NULLS)?
    (OVER (windowName=name | window=windowSpecification))?
  ;

// Of `extract`, `substring`, `trim` and `floor`.
specialArguments : FROM from=expression (FOR length=expression)? | TO unit=name ;

windowSpecification
  : '(' base=plainName?
    (CLUSTER BY clusterKeys=expressions | (PARTITION | DISTRIBUTE) BY keys=expressions)? ((ORDER | SORT) BY sortKeys)?
    frame? ')'
  ;

frame      : (ROWS | RANGE) (BETWEEN low=frameBound AND high=frameBound | low=frameBound) ;
frameBound : (UNBOUNDED | NUMBER) (PRECEDING | FOLLOWING) | CURRENT ROW ;

sortKeys : items+=sortKey (',' items+=sortKey)* ;
sortKey  : value=expression direction=(ASC | DESC)? (NULLS nulls=(FIRST | LAST))? ;

// A scalar type is any word, so that a wrong one is met with the list of the right ones.
type
  : (ARRAY | MAP | UNIONTYPE) '<' parts+=type (',' parts+=type)* '>'
  | STRUCT '<' fields+=field (',' fields+=field)* '>'
  | TIMESTAMP (WITH LOCAL TIME ZONE)?
  | DATE
  | TIMESTAMPLOCALTZ
  | WORD PRECISION? ('(' sizes+=NUMBER (',' sizes+=NUMBER)? ')')?
  ;

field : name ':' type (COMMENT STRING)? ;

qualifiedName : first=name ('.' second=name)? ;
names         : '(' items+=name (',' items+=name)* ')' ;
