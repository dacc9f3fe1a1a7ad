#pragma once

#include "backend/hiveql/functions/Form.h"

// The respellings of dates and times. Before Hive 4, text is read leniently, so that 30 February is a day in March, and
// patterns are those of Java's SimpleDateFormat.

namespace eltc::hiveql {

Form interval(const Call &call);
/// Gives no form. It makes the session's time zone the job's, or checks that it is.
Form noteTimeZone(const Call &call);
/// Vectorized, a date is truncated as if it were 1970-01-01.
Form truncOfDate(const Call &call);

Form textToTime(const Call &call);
/// These read their first arguments as Hive 4 would.
Form ofDate(const Call &call);
Form ofTwoDates(const Call &call);
Form ofTimestamp(const Call &call);
Form ofTwoTimestamps(const Call &call);

Form weekOfYear(const Call &call);
Form addMonths(const Call &call);
Form dateFormat(const Call &call);
Form fromUnixTime(const Call &call);
Form unixTimestamp(const Call &call);

} // namespace eltc::hiveql
