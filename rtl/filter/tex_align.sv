// One channel of a probe, as integers. Floats are shifted to the largest exponent that their lane
// has in the probe; mixed signs cost one more bit, which keeps every difference within 24.
// Integers take the same way, with no shift. Latency 3; enable_i[n] loads stage n + 1.
module tex_align
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic            clk_i,
    input  logic [2:0]      enable_i,
    input  channel_texels_t texels_i,
    input  logic            floats_i,
    input  taps_t           counts_i,  // the taps that this channel is made of
    input  logic [1:0]      fold_i,
    output value_t          value_o[4][4],  // [slot][tap]
    output logic [3:0][7:0] exponent_o,
    output logic [3:0][1:0] special_o
);

  localparam logic HasFloats = has_floats(Features);

  logic [3:0][7:0] top1_q, top2_q;
  logic [3:0][1:0] special1_q, special2_q;
  logic [1:0] fold_q;
  logic floats, floats1_q;

  channel_texels_t texels_q;  // a float that adds nothing is zero

  assign floats = HasFloats && floats_i;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      texels_q <= texels_i;
      fold_q <= fold_i;
      floats1_q <= floats;
      if (floats)
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic [3:0][7:0] exponent;
          automatic logic [1:0] special = '0, signs = '0;
          for (int tap = 0; tap < 4; tap++) begin
            automatic logic [31:0] f = texels_i[slot][tap];
            automatic logic [1:0] sign = {f[31], !f[31]};
            automatic logic counts = counts_i[4*tap+slot];
            automatic logic normal = counts && f[30:23] != '0 && f[30:23] != '1;
            if (counts && f[30:23] == '1) special |= f[22:0] != '0 ? 2'b11 : sign;
            if (normal) signs |= sign;
            else texels_q[slot][tap] <= '0;
            exponent[tap] = normal ? f[30:23] : '0;
          end
          top1_q[slot] <= 8'(&signs) +
              larger(larger(exponent[0], exponent[1]), larger(exponent[2], exponent[3]));
          special1_q[slot] <= special;
        end
    end
  end

  function automatic logic [7:0] larger(logic [7:0] a, logic [7:0] b);
    return a > b ? a : b;
  endfunction

  // Stage 2: the slots of one lane agree on their exponent.

  logic [3:0][7:0] top;
  logic [3:0][1:0] special;

  always_comb begin
    {top, special} = '0;
    if (floats1_q) begin
      {top, special} = {top1_q, special1_q};
      for (int apart = 1; apart <= 2; apart++)
        for (int slot = 0; slot < 4; slot++)
          if (fold_q[apart-1] && (slot & apart) == 0) begin
            top[slot] = larger(top[slot], top[slot+apart]);
            top[slot+apart] = top[slot];
            special[slot] |= special[slot+apart];
            special[slot+apart] = special[slot];
          end
    end
  end

  always_ff @(posedge clk_i) begin
    if (enable_i[1]) {top2_q, special2_q} <= {top, special};
    if (enable_i[2]) {exponent_o, special_o} <= {top2_q, special2_q};
  end

  for (genvar slot = 0; slot < 4; slot++) begin : g_slot
    for (genvar tap = 0; tap < 4; tap++) begin : g_tap
      logic [30:0] tap_q;  // {negative, gap, an integer's sign, mantissa}
      value_t value_q;

      assign value_o[slot][tap] = value_q;

      always_ff @(posedge clk_i) begin
        if (enable_i[1]) begin
          automatic logic [31:0] f = texels_q[slot][tap];
          automatic logic [7:0] gap = top[slot] - f[30:23];
          if (!floats1_q) tap_q <= {6'b0, has_decoded_formats(Features) && f[24], f[23:0]};
          else tap_q <= {f[31], gap[7:5] != '0 ? 5'd31 : gap[4:0], 1'b0, mantissa_of(f[30:0])};
        end
        if (enable_i[2])
          value_q <= value_t'(negate_if(tap_q[30], {7'b0, tap_q[24], tap_q[23:0] >> tap_q[29:25]}));
      end
    end
  end

endmodule
