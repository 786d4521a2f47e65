// ETC2's planar mode: the plane through the colours at texels (0, 0), (4, 0) and (0, 4).
// Latency 1; never stalls.
module tex_decode_planar
  import tex_decode_pkg::*;
(
    input  logic          clk_i,
    input  logic          valid_i,
    input  logic   [18:0] origin_i,  // RGB676, red highest
    input  logic   [18:0] right_i,
    input  logic   [18:0] below_i,
    output logic          valid_o,
    output plane_t [ 2:0] planes_o
);

  function automatic logic [7:0] channel(logic [18:0] color, int c);
    unique case (c)
      0: return {color[18:13], color[18:17]};
      1: return {color[12:6], color[12]};
      default: return {color[5:0], color[5:4]};
    endcase
  endfunction

  function automatic plane_t plane(logic [7:0] origin, logic [7:0] right, logic [7:0] below);
    quarters_t down = 12'(below) - 12'(origin);
    plane_t result;
    result.rows[0] = 12'({origin, 2'd2});
    result.rows[1] = result.rows[0] + down;
    result.rows[2] = result.rows[0] + (down << 1);
    result.rows[3] = 12'({below, 2'd2}) - down;
    result.step = 12'(right) - 12'(origin);
    result.three_steps = result.step + (result.step << 1);
    return result;
  endfunction

  always_ff @(posedge clk_i) begin
    valid_o <= valid_i;
    if (valid_i) begin
      for (int c = 0; c < 3; c++) begin
        planes_o[c] <= plane(channel(origin_i, c), channel(right_i, c), channel(below_i, c));
      end
    end
  end

endmodule
