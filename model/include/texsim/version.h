/* The library's version, and C linkage for callers in C++. */
#ifndef TEXSIM_VERSION_H
#define TEXSIM_VERSION_H

/* Until 1.0, a new minor version may change the interface, and so has a soname of its own. */
#define TEXSIM_VERSION "0.1.0"

#ifdef __cplusplus
#define TEXSIM_BEGIN_DECLS extern "C" {
#define TEXSIM_END_DECLS }
#else
#define TEXSIM_BEGIN_DECLS
#define TEXSIM_END_DECLS
#endif

#endif
