#pragma once

#include "ir/nodes/Job.h"
#include "ir/support/Diagnostics.h"

namespace eltc {

/// A part of a job, by the names of its maps. At most one of the two is set; with neither it is the whole job.
struct Selection {
  std::vector<std::string> only;
  std::string from;
};

/// Removes the other steps, except those that prepare the session.
void select(ir::Job &job, const Selection &selection, Diagnostics &diagnostics);

} // namespace eltc
