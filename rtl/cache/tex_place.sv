// A line's set, and the address of its block in memory, from those of its level.
// model/timing/place.h explains the sets. Latency 1.
module tex_place
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned UsedAddressBits = AddressBits,
    parameter int unsigned Banks = 4,
    parameter int unsigned Sets = 16,
    localparam int unsigned SetBits = index_bits(Sets)
) (
    input  logic                       clk_i,
    input  logic                       enable_i,
    // verilator lint_off UNUSEDSIGNAL
    input  level_t                     level_i,  // the priority is for the tags
    // verilator lint_on UNUSEDSIGNAL
    input  line_t                      line_i,
    output logic [UsedAddressBits-1:3] address_o,
    output logic [SetBits-1:0]         set_o
);

  typedef logic [SetBits-1:0] set_t;
  typedef logic [UsedAddressBits-1:3] address_t;

  // y x (2^RowBits | 1). Synthesis would spend one of ECP5's multipliers on so small a product.
  localparam int unsigned RowBits = $clog2(Sets) / 2;

  function automatic set_t sets_before_row(set_t y);
    return RowBits == 0 ? y : (y << RowBits) + y;
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [11:0] slice = has_slices(Features) || Features.cube ? line_i.slice : '0;
      automatic address_t index = address_t'(blocks_t'(blocks_t'(slice) << level_i.slice_bits)) |
          address_t'(index_in_slice(level_i.layout, level_i.row_bits, line_i.x, line_i.y));
      automatic format_e format = format_among(Features, level_i.format);
      automatic logic [2:0] scale = 3'(block_bytes_log2(format) - 4'd3);
      automatic set_t x = set_t'(line_i.x >> (($clog2(Banks) + 1) / 2));
      automatic set_t y = set_t'(line_i.y >> ($clog2(Banks) / 2));
      address_o <= address_t'(level_i.address) + (index << scale);
      set_o <= Sets == 1 ? '0 :
          x + sets_before_row(y) + set_t'(slice) * set_t'(7) + set_t'(level_i.first_set);
    end
  end

endmodule
