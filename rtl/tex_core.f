-F tex_unit.f
core/tex_core_pkg.sv
core/tex_to_byte.sv
core/tex_core_registers.sv
core/tex_core_table.sv
core/tex_core_quads.sv
core/tex_core_colors.sv
core/tex_core.sv
