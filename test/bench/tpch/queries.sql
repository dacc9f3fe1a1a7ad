-- The maps of queries.elt, in their order, for DuckDB.
create macro net(price, discount) as price * (1 - discount);
create macro suppliers_of(area) as table
  from supplier join nation on s_nationkey = n_nationkey join region on n_regionkey = r_regionkey where r_name = area;
create view german_stock as
  select ps_partkey, ps_supplycost * ps_availqty as worth
  from partsupp join supplier on ps_suppkey = s_suppkey join nation on s_nationkey = n_nationkey
  where n_name = 'GERMANY';
create view chosen_customers as
  select *, substr(c_phone, 1, 2) as cntrycode from customer
  where cntrycode in ('13', '31', '23', '29', '30', '18', '17');

select l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice), sum(net(l_extendedprice, l_discount)),
  sum(net(l_extendedprice, l_discount) * (1 + l_tax)), avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
from lineitem where l_shipdate <= date '1998-09-02' group by all order by 1, 2;

select s_acctbal, s_name, n_name, p_partkey, p_mfgr, s_address, s_phone, s_comment
from suppliers_of('EUROPE') join partsupp on s_suppkey = ps_suppkey join part on ps_partkey = p_partkey
where p_size = 15 and p_type like '%BRASS'
qualify ps_supplycost = min(ps_supplycost) over (partition by p_partkey)
order by s_acctbal desc, n_name, s_name, p_partkey limit 100;

select l_orderkey, o_orderdate, o_shippriority, sum(net(l_extendedprice, l_discount)) as revenue
from customer join orders on c_custkey = o_custkey join lineitem on o_orderkey = l_orderkey
where c_mktsegment = 'BUILDING' and o_orderdate < date '1995-03-15' and l_shipdate > date '1995-03-15'
group by all order by revenue desc, o_orderdate limit 10;

select o_orderpriority, count(*) from orders
where o_orderdate >= date '1993-07-01' and o_orderdate < date '1993-10-01'
  and exists (from lineitem where o_orderkey = l_orderkey and l_commitdate < l_receiptdate)
group by all order by 1;

select n_name, sum(net(l_extendedprice, l_discount)) as revenue
from customer join orders on c_custkey = o_custkey join lineitem on o_orderkey = l_orderkey
  join suppliers_of('ASIA') on l_suppkey = s_suppkey and c_nationkey = s_nationkey
where o_orderdate >= date '1994-01-01' and o_orderdate < date '1995-01-01'
group by all order by revenue desc;

select sum(l_extendedprice * l_discount) from lineitem
where l_shipdate >= date '1994-01-01' and l_shipdate < date '1995-01-01'
  and l_discount between 0.05 and 0.07 and l_quantity < 24;

select seller.n_name, buyer.n_name, year(l_shipdate), sum(net(l_extendedprice, l_discount))
from supplier join lineitem on s_suppkey = l_suppkey join orders on l_orderkey = o_orderkey
  join customer on o_custkey = c_custkey
  join nation seller on s_nationkey = seller.n_nationkey join nation buyer on c_nationkey = buyer.n_nationkey
where ((seller.n_name = 'FRANCE' and buyer.n_name = 'GERMANY') or (seller.n_name = 'GERMANY' and buyer.n_name = 'FRANCE'))
  and l_shipdate between date '1995-01-01' and date '1996-12-31'
group by all order by 1, 2, 3;

select year(o_orderdate),
  sum(if(seller.n_name = 'BRAZIL', net(l_extendedprice, l_discount), 0)) / sum(net(l_extendedprice, l_discount))
from part join lineitem on p_partkey = l_partkey join supplier on l_suppkey = s_suppkey
  join orders on l_orderkey = o_orderkey join customer on o_custkey = c_custkey
  join nation buyer on c_nationkey = buyer.n_nationkey join region on buyer.n_regionkey = r_regionkey
  join nation seller on s_nationkey = seller.n_nationkey
where r_name = 'AMERICA' and p_type = 'ECONOMY ANODIZED STEEL'
  and o_orderdate between date '1995-01-01' and date '1996-12-31'
group by all order by 1;

select n_name, year(o_orderdate), sum(net(l_extendedprice, l_discount) - ps_supplycost * l_quantity)
from part join lineitem on p_partkey = l_partkey join supplier on l_suppkey = s_suppkey
  join partsupp on l_suppkey = ps_suppkey and l_partkey = ps_partkey
  join orders on l_orderkey = o_orderkey join nation on s_nationkey = n_nationkey
where p_name like '%green%' group by all order by 1, 2 desc;

select c_custkey, c_name, c_acctbal, c_phone, n_name, c_address, c_comment,
  sum(net(l_extendedprice, l_discount)) as revenue
from customer join orders on c_custkey = o_custkey join lineitem on o_orderkey = l_orderkey
  join nation on c_nationkey = n_nationkey
where o_orderdate >= date '1993-10-01' and o_orderdate < date '1994-01-01' and l_returnflag = 'R'
group by all order by revenue desc limit 20;

select ps_partkey, sum(worth) from german_stock group by all
having sum(worth) > (select sum(worth) * 0.0001 from german_stock) order by 2 desc, 1;

select l_shipmode, sum(if(o_orderpriority in ('1-URGENT', '2-HIGH'), 1, 0)),
  sum(if(o_orderpriority in ('1-URGENT', '2-HIGH'), 0, 1))
from orders join lineitem on o_orderkey = l_orderkey
where l_shipmode in ('MAIL', 'SHIP') and l_commitdate < l_receiptdate and l_shipdate < l_commitdate
  and l_receiptdate >= date '1994-01-01' and l_receiptdate < date '1995-01-01'
group by all order by 1;

select c_count, count(*) from (
  select count(o_orderkey) as c_count
  from customer left join orders on c_custkey = o_custkey and o_comment not like '%special%requests%'
  group by c_custkey
) group by all order by 2 desc, 1 desc;

select 100 * sum(if(p_type like 'PROMO%', net(l_extendedprice, l_discount), 0)) / sum(net(l_extendedprice, l_discount))
from lineitem join part on l_partkey = p_partkey
where l_shipdate >= date '1995-09-01' and l_shipdate < date '1995-10-01';

select s_suppkey, s_name, s_address, s_phone, total from (
  select l_suppkey, sum(net(l_extendedprice, l_discount)) as total from lineitem
  where l_shipdate >= date '1996-01-01' and l_shipdate < date '1996-04-01'
  group by l_suppkey qualify total = max(total) over ()
) join supplier on l_suppkey = s_suppkey order by 1;

select p_brand, p_type, p_size, count(distinct ps_suppkey) from partsupp join part on ps_partkey = p_partkey
where p_brand <> 'Brand#45' and p_type not like 'MEDIUM POLISHED%' and p_size in (49, 14, 23, 45, 19, 3, 36, 9)
  and ps_suppkey not in (select s_suppkey from supplier where s_comment like '%Customer%Complaints%')
group by all order by 4 desc, 1, 2, 3;

select sum(l_extendedprice) / 7.0 from (
  select l_extendedprice from lineitem join part on l_partkey = p_partkey
  where p_brand = 'Brand#23' and p_container = 'MED BOX'
  qualify l_quantity < 0.2 * avg(l_quantity) over (partition by p_partkey)
);

select c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, sum(l_quantity)
from customer join orders on c_custkey = o_custkey join lineitem on o_orderkey = l_orderkey
where o_orderkey in (select l_orderkey from lineitem group by l_orderkey having sum(l_quantity) > 300)
group by all order by o_totalprice desc, o_orderdate limit 100;

select sum(net(l_extendedprice, l_discount)) from lineitem join part on l_partkey = p_partkey
where l_shipmode in ('AIR', 'AIR REG') and l_shipinstruct = 'DELIVER IN PERSON' and (
  (p_brand = 'Brand#12' and p_container in ('SM CASE', 'SM BOX', 'SM PACK', 'SM PKG')
    and l_quantity between 1 and 11 and p_size between 1 and 5)
  or (p_brand = 'Brand#23' and p_container in ('MED BAG', 'MED BOX', 'MED PKG', 'MED PACK')
    and l_quantity between 10 and 20 and p_size between 1 and 10)
  or (p_brand = 'Brand#34' and p_container in ('LG CASE', 'LG BOX', 'LG PACK', 'LG PKG')
    and l_quantity between 20 and 30 and p_size between 1 and 15));

select s_name, s_address from supplier join nation on s_nationkey = n_nationkey
where n_name = 'CANADA' and s_suppkey in (
  select ps_suppkey from partsupp
  where ps_partkey in (select p_partkey from part where p_name like 'forest%') and ps_availqty > (
    select 0.5 * sum(l_quantity) from lineitem
    where l_partkey = ps_partkey and l_suppkey = ps_suppkey
      and l_shipdate >= date '1994-01-01' and l_shipdate < date '1995-01-01'))
order by 1;

select s_name, count(*) from supplier join lineitem own on s_suppkey = own.l_suppkey
  join orders on own.l_orderkey = o_orderkey join nation on s_nationkey = n_nationkey
where o_orderstatus = 'F' and own.l_receiptdate > own.l_commitdate and n_name = 'SAUDI ARABIA'
  and exists (from lineitem other where other.l_orderkey = own.l_orderkey and other.l_suppkey <> own.l_suppkey)
  and not exists (from lineitem late where late.l_orderkey = own.l_orderkey and late.l_suppkey <> own.l_suppkey
    and late.l_receiptdate > late.l_commitdate)
group by all order by 2 desc, 1 limit 100;

select cntrycode, count(*), sum(c_acctbal) from chosen_customers
where c_acctbal > (select avg(c_acctbal) from chosen_customers where c_acctbal > 0)
  and not exists (from orders where c_custkey = o_custkey)
group by all order by 1;
