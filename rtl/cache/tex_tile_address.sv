// A tile's address in memory, and its set. model/datapath/tile.h explains the layout, and
// model/engine/tags.h the sets. Latency 1.
module tex_tile_address
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter int unsigned Banks = 4,
    parameter int unsigned Sets = 16,
    localparam int unsigned SetBits = index_bits(Sets)
) (
    input  logic                   clk_i,
    input  logic                   enable_i,
    // verilator lint_off UNUSEDSIGNAL
    input  surface_t               surface_i,  // the priority is for the tags
    // verilator lint_on UNUSEDSIGNAL
    input  logic [3:0]             level_i,
    input  logic                   half_i,
    input  tile_t                  tile_i,
    output logic [AddressBits-1:3] address_o,
    output logic [SetBits-1:0]     set_o
);

  localparam int unsigned RowStep = (1 << ($clog2(Sets) / 2)) | 1;

  typedef logic [29:0] tiles_t;

  // log2 of a padded side in tiles.
  function automatic logic [4:0] side_bits(logic [3:0] texel_bits, logic [3:0] level);
    return 5'(texel_bits) > 5'(level) + 5'd2 ? 5'(texel_bits) - 5'(level) - 5'd2 : '0;
  endfunction

  // Bit i goes to bit 2i.
  function automatic tiles_t spread(logic [12:0] bits);
    tiles_t x = tiles_t'(bits);
    x = (x | x << 8) & 30'h00ff00ff;
    x = (x | x << 4) & 30'h0f0f0f0f;
    x = (x | x << 2) & 30'h33333333;
    return (x | x << 1) & 30'h15555555;
  endfunction

  function automatic tiles_t tile_index();
    logic [4:0] x_bits = side_bits(surface_i.x_bits, level_i);
    logic [4:0] y_bits = side_bits(surface_i.y_bits, level_i);
    logic [4:0] top_bits = side_bits(surface_i.x_bits, '0) + side_bits(surface_i.y_bits, '0);
    logic [4:0] bits = x_bits + y_bits, square_bits = x_bits < y_bits ? x_bits : y_bits;
    logic [12:0] in_square = ~(13'h1fff << square_bits);
    tiles_t first = (30'd2 << top_bits) - (30'd2 << bits) + (bits == '0 ? tiles_t'(level_i) : '0);
    tiles_t index = tiles_t'(tile_i.slice) << bits;
    if (surface_i.layout == LayoutRowMajor) index |= tiles_t'(tile_i.y) << x_bits | tiles_t'(tile_i.x);
    else
      index |= tiles_t'(13'((tile_i.x | tile_i.y) & ~in_square)) << square_bits |
          spread(tile_i.x & in_square) | spread(tile_i.y & in_square) << 1;
    return (first << surface_i.slice_bits) + index;
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i) begin
      automatic logic [2:0] bytes_log2 = tile_bytes_log2(surface_i.format);
      automatic logic [AddressBits-1:3] offset = (AddressBits - 3)'(tile_index()) << (bytes_log2 - 3'd3);
      automatic logic [31:0] set =
          (32'(tile_i.x) >> (($clog2(Banks) + 1) / 2)) + (32'(tile_i.y) >> ($clog2(Banks) / 2)) * RowStep +
          32'(tile_i.slice) * 7 + (32'(salt_of(surface_i.base)) >> 2) + 32'(level_i) * 11 +
          (half_i ? Sets / 2 : 0);
      if (bytes_log2 == 7) offset[6] = half_i;
      address_o <= {surface_i.base, 4'b0} + offset;
      set_o <= SetBits'(set % Sets);
    end
  end

endmodule
