// From the unit's responses to the compact stream of colours, Lanes pixels a beat. Latency 3.
// Every stage stops while a beat is refused.
module tex_core_colors
  import tex_pkg::*;
#(
    parameter int unsigned Lanes = 4,
    parameter logic Bytes = 1'b0,  // the unit has made them already
    parameter type user_t = logic
) (
    input logic clk_i,
    input logic rst_i,

    input  logic              valid_i,
    output logic              ready_o,
    input  float_t [3:0][3:0] rgba_i,
    input  user_t             user_i,
    input  logic              last_i,

    output logic                    valid_o,
    input  logic                    ready_i,
    output logic [4*Lanes-1:0][7:0] data_o,
    output user_t                   user_o,
    output logic                    last_o
);

  localparam int unsigned Beats = 4 / Lanes;

  logic advance, ends_quad;
  logic [1:0] beat;
  logic [3:1] valid_q;
  logic [2:0] enable;
  float_t [Beats-1:0][4*Lanes-1:0] beats;
  // verilator lint_off UNUSEDSIGNAL
  float_t [4*Lanes-1:0] channels1_q;  // a byte is in the low bits
  // verilator lint_on UNUSEDSIGNAL

  assign valid_o = valid_q[3];
  assign advance = !valid_o || ready_i;
  assign enable = {3{advance}} & {valid_q[2:1], valid_i};
  assign ready_o = advance && ends_quad;
  assign beats = rgba_i;

  tex_beats #(.Beats(Beats)) counter (
      .clk_i, .rst_i, .valid_i(enable[0]), .beat_o(beat), .last_o(ends_quad)
  );

  always_ff @(posedge clk_i) begin
    if (enable[0]) channels1_q <= beats[32'(beat)%Beats];
    if (advance) valid_q <= {valid_q[2:1], valid_i};
    if (rst_i) valid_q <= '0;
  end

  for (genvar n = 0; n < 4 * Lanes; n++) begin : g_channel
    if (Bytes) begin : g_byte
      tex_delay #(.T(logic [7:0]), .Latency(2)) delay (
          .clk_i, .enable_i(enable[2:1]), .data_i(channels1_q[n][7:0]), .data_o(data_o[n])
      );
    end else begin : g_float
      tex_to_byte convert (
          .clk_i, .enable_i(enable[2:1]), .float_i(channels1_q[n]), .byte_o(data_o[n])
      );
    end
  end

  tex_delay #(.T(logic [$bits(user_t):0]), .Latency(3)) user_delay (
      .clk_i, .enable_i(enable), .data_i({last_i && ends_quad, user_i}), .data_o({last_o, user_o})
  );

endmodule
