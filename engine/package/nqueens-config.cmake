# The library is static, so its users link what it links.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(Iconv)
find_dependency(TBB)
find_dependency(hwy)
find_dependency(fmt)
include(${CMAKE_CURRENT_LIST_DIR}/nqueens-targets.cmake)
