# Builds the examples against an installed texsim, which pkg-config must find.

CFLAGS ?= -O2 -Wall -Wextra
CPPFLAGS += $(shell pkg-config --cflags texsim)
LDLIBS += $(shell pkg-config --libs texsim)
RTL = $(shell pkg-config --variable=rtldir texsim)

all: sample clock_loop scoreboard

scoreboard: scoreboard.sv scoreboard.o
	verilator --binary -j 0 --top-module scoreboard -F $(RTL)/tex_unit.f scoreboard.sv \
	    ../scoreboard.o -LDFLAGS "$(LDLIBS)" -o ../scoreboard
