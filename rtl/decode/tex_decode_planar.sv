// ETC2's planar mode: the plane through the colours at texels (0, 0), (4, 0) and (0, 4), not yet
// clamped. Latency 3; never stalls.
module tex_decode_planar
  import tex_decode_pkg::*;
(
    input  logic                            clk_i,
    input  logic                            valid_i,
    input  logic [18:0]                     origin_i,  // RGB676, red highest
    input  logic [18:0]                     right_i,
    input  logic [18:0]                     below_i,
    output logic [StepTexels-1:0][2:0][9:0] texels_o   // two's complement
);

  typedef logic signed [11:0] quarters_t;  // in [-508, 1532]

  function automatic logic [7:0] channel(logic [18:0] color, int c);
    unique case (c)
      0: return {color[18:13], color[18:17]};
      1: return {color[12:6], color[12]};
      default: return {color[5:0], color[5:4]};
    endcase
  endfunction

  logic [3:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[2:1], valid_i};

  for (genvar c = 0; c < 3; c++) begin : g_channel
    // Stage 1: the slopes.
    logic [7:0] origin_q1;
    logic signed [8:0] across_q1, down_q1;

    always_ff @(posedge clk_i) begin
      if (valid_i) begin
        origin_q1 <= channel(origin_i, c);
        across_q1 <= 9'(channel(right_i, c)) - 9'(channel(origin_i, c));
        down_q1   <= 9'(channel(below_i, c)) - 9'(channel(origin_i, c));
      end
    end

    // Stage 2: the step's rows at x = 0, with the half that rounds, and the way to each column.
    logic [1:0][9:0] rows_q2;
    quarters_t [3:0] columns_q2;

    always_ff @(posedge clk_i) begin
      if (valid_q[2:1] != '0) begin
        automatic quarters_t across = 12'(across_q1);
        automatic logic [9:0] upper =
            10'(plus(16'({origin_q1, 2'd2}), valid_q[2] ? 16'(down_q1) << 1 : '0));
        rows_q2 <= {upper + 10'(down_q1), upper};
        columns_q2 <= {across + (across << 1), across << 1, across, 12'd0};
      end
    end

    // Stage 3: the texels.
    always_ff @(posedge clk_i)
      if (valid_q[3:2] != '0)
        for (int k = 0; k < StepTexels; k++)
          texels_o[k][c] <= 10'((12'(rows_q2[k/4]) + columns_q2[k%4]) >> 2);
  end

endmodule
