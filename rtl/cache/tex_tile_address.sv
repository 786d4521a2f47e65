// A tile's address in memory, and its set, from those of its level. Latency 1.
module tex_tile_address
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1,
    parameter int unsigned Banks = 4,
    parameter int unsigned Sets = 16,
    localparam int unsigned SetBits = index_bits(Sets)
) (
    input  logic                   clk_i,
    input  logic                   enable_i,
    // verilator lint_off UNUSEDSIGNAL
    input  level_t                 level_i,  // the priority is for the tags
    // verilator lint_on UNUSEDSIGNAL
    input  tile_t                  tile_i,
    output logic [AddressBits-1:3] address_o,
    output logic [SetBits-1:0]     set_o
);

  localparam int unsigned RowStep = (1 << ($clog2(Sets) / 2)) | 1;

  typedef logic [29:0] tiles_t;
  typedef logic [SetBits-1:0] set_t;

  // Bit i goes to bit 2i.
  function automatic tiles_t spread(logic [12:0] bits);
    tiles_t x = tiles_t'(bits);
    x = (x | x << 8) & 30'h00ff00ff;
    x = (x | x << 4) & 30'h0f0f0f0f;
    x = (x | x << 2) & 30'h33333333;
    return (x | x << 1) & 30'h15555555;
  endfunction

  // Rows of tiles and a row of Morton squares are counted by the same shift.
  function automatic tiles_t index_in_slice();
    logic rows = level_i.layout == LayoutRowMajor;
    logic [12:0] in_square = ~(13'h1fff << level_i.row_bits);
    logic [12:0] outer = rows ? tile_i.y : (tile_i.x | tile_i.y) & ~in_square;
    tiles_t inner = spread(tile_i.x & in_square) | spread(tile_i.y & in_square) << 1;
    return tiles_t'(outer) << level_i.row_bits | (rows ? tiles_t'(tile_i.x) : inner);
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [11:0] slice = has_slices(Features) || Features.cube ? tile_i.slice : '0;
      automatic tiles_t index = index_in_slice() | tiles_t'(slice) << level_i.slice_bits;
      automatic logic [2:0] scale = tile_bytes_log2(format_among(Features, level_i.format)) - 3'd3;
      automatic set_t x = set_t'(tile_i.x >> (($clog2(Banks) + 1) / 2));
      automatic set_t y = set_t'(tile_i.y >> ($clog2(Banks) / 2));
      address_o <= level_i.address + ((AddressBits - 3)'(index) << scale);
      set_o <= Sets == 1 ? '0 :
          x + y * set_t'(RowStep) + set_t'(slice) * set_t'(7) + set_t'(level_i.first_set);
    end
  end

endmodule
