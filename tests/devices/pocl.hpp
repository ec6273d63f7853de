#pragma once

#include "ledger/long_count.hpp"
#include "nqueens/machine.hpp"

namespace nqueens::test {

/// Makes PoCL the only driver, so that its device is number 0. Tests share its compiled kernels.
class OnPocl : public LongCount {
  protected:
    void SetUp() override {
        setenv("OCL_ICD_VENDORS", "pocl.icd", 1);
        setenv("POCL_CACHE_DIR", (program_path().parent_path() / "pocl").c_str(), 1);
        if (available_devices().empty()) skip_outside_ci("OpenCL's headers, and PoCL");
    }
};

}  // namespace nqueens::test
