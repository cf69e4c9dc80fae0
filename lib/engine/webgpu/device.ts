// TensorFlow.js's WebGPU back end on this thread's device. Imported only on request.
import * as tf from "@tensorflow/tfjs";
import { WebGPUBackend } from "@tensorflow/tfjs-backend-webgpu";
import { InputError } from "../../base/mod.ts";
import { mendShader } from "./kernels.ts";

type Values = tf.backend_util.BackendValues;

/** The stock back end reads synchronously through a canvas, which stalls and which Deno lacks. */
class DeviceBackend extends WebGPUBackend {
  /** What came from the host, such as a mask, can still be read there after it is uploaded. */
  #given = new WeakMap<object, Values>();

  override write(values: Values, shape: number[], dtype: tf.DataType): object {
    const dataId = super.write(values, shape, dtype);
    if (values) this.#given.set(dataId, values);
    return dataId;
  }

  override move(id: object, values: Values, shape: number[], dtype: tf.DataType, refs: number) {
    super.move(id, values, shape, dtype, refs);
    this.#given.set(id, values);
  }

  override runWebGPUProgram(...call: Parameters<WebGPUBackend["runWebGPUProgram"]>): tf.TensorInfo {
    mendShader(call[0]);
    return super.runWebGPUProgram(...call);
  }

  override readSync(dataId: object): Values {
    const values = this.#given.get(dataId);
    if (values) return values;
    throw new InputError(
      "Cannot read a computed tensor on webgpu: a network must stay on the device. " +
        "Leave out dataSync, arraySync and print, or use --backend cpu",
    );
  }
}

/** Without asking, a device gets the least limits that the standard allows. */
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeWorkgroupsPerDimension",
  "maxComputeWorkgroupSizeX",
  "maxComputeInvocationsPerWorkgroup",
] as const;

/** Registers the back end as `webgpu`, and leaves the CPU's in use. */
export async function openDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  const requiredLimits = Object.fromEntries(LIMITS.map((name) => [name, adapter.limits[name]]));
  const device = await adapter.requestDevice({ requiredLimits });
  // Otherwise small tensors would quietly be worked on by the CPU.
  tf.env().set("WEBGPU_CPU_FORWARD", false);
  tf.removeBackend("webgpu");
  tf.registerBackend("webgpu", () => new DeviceBackend(device, adapter.info));
  return device;
}
