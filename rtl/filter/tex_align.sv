// One channel of a probe, as integers. Floats are shifted to the largest exponent that their lane
// has in the probe; mixed signs cost one more bit, which keeps every difference within 24.
// Latency 2; enable_i[n] loads stage n + 1.
module tex_align
  import tex_stage_pkg::*;
(
    input  logic            clk_i,
    input  logic [1:0]      enable_i,
    input  channel_texels_t texels_i,
    input  logic            floats_i,
    input  taps_t           counts_i,  // the taps that this channel is made of
    input  logic [1:0]      fold_i,
    output value_t          value_o[4][4],  // [slot][tap]
    output logic [3:0][7:0] exponent_o,
    output logic [3:0][1:0] special_o
);

  channel_texels_t texels_q;
  logic [3:0][7:0] top_q;
  logic [3:0][1:0] special_q;
  logic [1:0] fold_q;
  logic floats_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      texels_q <= texels_i;
      fold_q <= fold_i;
      floats_q <= floats_i;
      if (floats_i)
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic [7:0] top = '0;
          automatic logic [1:0] special = '0, signs = '0;
          for (int tap = 0; tap < 4; tap++) begin
            automatic logic [31:0] f = counts_i[4*tap+slot] ? texels_i[slot][tap] : '0;
            automatic logic [1:0] sign = {f[31], !f[31]};
            if (f[30:23] == '1) begin
              special |= f[22:0] != '0 ? 2'b11 : sign;
              f = '0;
            end
            if (f[30:23] != '0) signs |= sign;
            if (f[30:23] > top) top = f[30:23];
            texels_q[slot][tap] <= f;
          end
          top_q[slot] <= top + 8'(&signs);
          special_q[slot] <= special;
        end
    end

    if (enable_i[1] && floats_q) begin
      automatic logic [3:0][7:0] top = top_q;
      automatic logic [3:0][1:0] special = special_q;
      for (int apart = 1; apart <= 2; apart++)
        for (int slot = 0; slot < 4; slot++)
          if (fold_q[apart-1] && (slot & apart) == 0) begin
            if (top[slot+apart] > top[slot]) top[slot] = top[slot+apart];
            top[slot+apart] = top[slot];
            special[slot] |= special[slot+apart];
            special[slot+apart] = special[slot];
          end
      for (int slot = 0; slot < 4; slot++)
        for (int tap = 0; tap < 4; tap++) begin
          automatic logic [31:0] f = texels_q[slot][tap];
          value_o[slot][tap] <= with_sign(f[31], mantissa_of(f[30:0]) >> (top[slot] - f[30:23]));
        end
      exponent_o <= top;
      special_o <= special;
    end else if (enable_i[1]) begin
      for (int slot = 0; slot < 4; slot++)
        for (int tap = 0; tap < 4; tap++) value_o[slot][tap] <= value_t'(texels_q[slot][tap]);
      exponent_o <= '0;
      special_o <= '0;
    end
  end

endmodule
