"""One job in three languages. Each map joins three tables, groups, and has a filter and a target of its own."""

SOURCES = [
    (
        "orders (id bigint, customer_id int, product_id int, quantity int, amount decimal(12,2), status string)"
        " partitioned by (dt string)"
    ),
    "customers (id int, name string, country string, segment string)",
    "products (id int, title string, category string, price decimal(9,2))",
]
TARGET = (
    "sales_{n} (country string, category string, order_count bigint, revenue decimal(22,2)) partitioned by (dt string)"
)

MAP = """
map fill_{n} {{
  from orders o
  join customers c on o.customer_id = c.id
  join products p on o.product_id = p.id
  where o.dt = '2026-12-24' and o.quantity > {n} and c.segment = 'retail'
  group by country, category {{ order_count = count(*), revenue = sum(o.amount) }}
  overwrite sales_{n} partition (dt = '2026-12-24')
}}
"""

INSERT = """
insert overwrite table sales_{n} partition (dt = '2026-12-24')
select c.country, p.category, count(*) as order_count, sum(o.amount) as revenue
from orders o
join customers c on o.customer_id = c.id
join products p on o.product_id = p.id
where o.dt = '2026-12-24' and o.quantity > {n} and c.segment = 'retail'
group by c.country, p.category;
"""

QUERY = """\
from o = orders
join c = customers (o.customer_id == c.id)
join p = products (o.product_id == p.id)
filter o.dt == '2026-12-24' && o.quantity > {n} && c.segment == 'retail'
group {{c.country, p.category}} (aggregate {{order_count = count this, revenue = sum o.amount}})
"""


def numbered(template: str, count: int) -> list[str]:
    return [template.format(n=n) for n in range(count)]


def job(maps: int) -> str:
    tables = [f"table {table} stored as orc\n" for table in SOURCES + numbered(TARGET, maps)]
    return "".join(tables + numbered(MAP, maps))


def hiveql(maps: int) -> str:
    tables = [f"create table {table} stored as orc;\n" for table in SOURCES + numbered(TARGET, maps)]
    return "".join(tables + numbered(INSERT, maps))


def prql(maps: int) -> str:
    """A blank line stands between the queries."""
    return "\n".join(numbered(QUERY, maps))
